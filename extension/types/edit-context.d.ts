// The parts of the EditContext API that bmcp uses, which TypeScript's own types lack.

interface EditContext extends EventTarget {
  readonly text: string;
  readonly selectionStart: number;
  readonly selectionEnd: number;
  updateText(start: number, end: number, text: string): void;
  updateSelection(start: number, end: number): void;
}

interface HTMLElement {
  editContext: EditContext | null;
}

declare var TextUpdateEvent: new (type: string, init: Record<string, string | number>) => Event;
