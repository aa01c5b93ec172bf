import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../state/files";
import { attempt, notice, pending } from "../state/game";
import { t, type Message } from "../state/settings";

export function Notice() {
  const { text, isError, undo } = notice.value ?? {};
  return (
    <p id="message" role="alert" class={isError ? "mistake" : undefined}>
      {text} {undo && <button id="restore" type="button" onClick={() => attempt(undo)}>{t("restore")}</button>}
    </p>
  );
}

interface DialogProps {
  title: Message;
  /** The main button's text, and what it does. If that fails, the dialog stays and says why. */
  verb?: Message;
  submit?: () => unknown;
  children?: ComponentChildren;
}

export function Dialog({ title, verb, submit, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const name = dialog.value;
  const close = () => dialog.value === name && (dialog.value = undefined);
  useLayoutEffect(() => {
    const opened = element.current;
    opened?.showModal();
    return () => opened?.close();
  }, []);
  const onSubmit = (event: Event) => {
    event.preventDefault();
    attempt(async () => {
      await submit?.();
      close();
    });
  };
  return (
    <dialog ref={element} aria-labelledby="dialog-title" onCancel={close}>
      <form onSubmit={onSubmit}>
        <h2 id="dialog-title">{t(title)}</h2>
        {children}
        <Notice />
        <p class="buttons">
          {verb && <button id="submit" class="main" disabled={pending.value > 0}>{t(verb)}</button>}
          <button id="dismiss" type="button" onClick={() => attempt(close)}>{t(verb ? "cancel" : "close")}</button>
        </p>
      </form>
    </dialog>
  );
}
