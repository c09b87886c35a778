const MOST_REMEMBERED = 5000;

/** Gives the same answer for a text that comes again, so the answer must not be changed. When full, it forgets them all. */
export function remembering<T>(work: (text: string) => T, most = MOST_REMEMBERED): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    if (answers.has(text)) return answers.get(text) as T;
    if (answers.size >= most) answers.clear();
    const answer = work(text);
    answers.set(text, answer);
    return answer;
  };
}
