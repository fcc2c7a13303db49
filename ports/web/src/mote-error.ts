/** An error or a warning, as the `mote` command prints it. */
export interface Message {
    /** All of it: "fire.json:12: what, and the way out". */
    readonly text: string;
    /** The file that it is about, or "". */
    readonly file: string;
    /** From 1, or 0 if it is about no line. */
    readonly line: number;
}

export type ErrorCode = "memory" | "file" | "invalid" | "unsupported" | "limit" | "renderer";

/** What mote's promises reject with and its calls throw. */
export class MoteError extends Error implements Message {
    override readonly name = "MoteError";
    readonly text: string;
    readonly file: string;
    readonly line: number;

    constructor(
        readonly code: ErrorCode,
        text: string,
        /** What was ignored or repaired before the failure. */
        readonly warnings: readonly Message[] = [],
    ) {
        super(text);
        const place = /^(.*?)(?::(\d+))?: /.exec(text);
        this.text = text;
        this.file = place?.[1] ?? "";
        this.line = Number(place?.[2] ?? 0);
    }
}
