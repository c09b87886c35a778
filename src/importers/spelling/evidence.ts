/** The one habit that a file's values show. A file that shows two has proved neither. */
export function soleHabit<Habit>(seen: ReadonlySet<Habit | undefined>): Habit | undefined {
  const habits = [...seen].filter((habit) => habit !== undefined);
  return habits.length === 1 ? habits[0] : undefined;
}
