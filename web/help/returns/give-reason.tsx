import { Camera } from "lucide-react";
import type { ReactNode } from "react";
import { Choices, Spinner } from "../ui/parts.tsx";
import { PhotoList, PhotoPicker, type Photos } from "../ui/photos.tsx";
import { type Form, REASONS } from "./form.ts";

const MOST_NOTE_CHARACTERS = 4000;

export function GiveReason(props: { form: Form; photos: Photos; change(fields: Partial<Form>): void }): ReactNode {
  const { form, photos, change } = props;
  return (
    <>
      <Choices
        legend="Reason"
        look="tiles"
        options={REASONS}
        value={form.reason}
        onChange={(reason) => change({ reason })}
      />
      <PhotoPicker photos={photos} className="drop">
        <span className="badge">{photos.reading ? <Spinner /> : <Camera />}</span>
        <span className="words">
          <strong>Add a photo</strong>
          <span>It helps if an item is faulty</span>
        </span>
      </PhotoPicker>
      <PhotoList photos={photos} />
      <label className="field">
        Anything else? (optional)
        <textarea
          rows={3}
          maxLength={MOST_NOTE_CHARACTERS}
          value={form.note}
          onChange={({ target }) => change({ note: target.value })}
        />
      </label>
    </>
  );
}
