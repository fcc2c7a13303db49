import { type Message, MoteError } from "./mote-error.js";

export { type ErrorCode, type Message, MoteError } from "./mote-error.js";

export function parseMessage(text: string): Message {
    const { file, line } = new MoteError("invalid", text);
    return { text, file, line };
}

export function outOfMemory(): MoteError {
    return new MoteError("memory", "out of memory");
}

export function usedAfterDestroy(what: string): never {
    throw new MoteError("invalid", `this ${what} was destroyed`);
}

/** The place of a word in a list that mirrors an enum of C's. */
export function choose<Word extends string>(words: readonly Word[], word: Word): number {
    const index = words.indexOf(word);
    if (index < 0) {
        throw new MoteError("invalid", `"${word}" is not one of ${words.join(", ")}`);
    }
    return index;
}
