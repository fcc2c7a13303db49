// Where an offset lies in JSON that is half typed, and so has no tree.

export type Path = (string | number)[];

export interface Place {
    /** To the object whose key this is, or to this value. */
    path: Path;
    isKey: boolean;
    /** Of the token there, quotes included. They are equal between tokens. */
    from: number;
    to: number;
}

const tokens = /"(?:\\.|[^"\\\n])*"?|[{}[\]:,]|[^\s"{}[\]:,]+/g;

export function placeAt(text: string, offset: number): Place {
    // For each open bracket, the key or index being read. It is undefined while an object waits for a key's colon.
    const open: (string | number | undefined)[] = [];
    let [from, to] = [offset, offset];
    let word = "";
    for (const { 0: token, index } of text.matchAll(tokens)) {
        const isPunctuation = "{}[]:,".includes(token);
        if (index > offset || (index === offset && isPunctuation)) {
            break;
        }
        const last = open.at(-1);
        if (!isPunctuation) {
            word = token.replace(/^"|"$/g, "");
            if (index + token.length >= offset) {
                [from, to] = [index, index + token.length];
                break;
            }
        } else if (token === "{" || token === "[") {
            open.push(token === "[" ? 0 : undefined);
        } else if (token === "}" || token === "]") {
            open.pop();
        } else if (open.length > 0) {
            open[open.length - 1] = token === ":" ? word : typeof last === "number" ? last + 1 : undefined;
        }
    }
    const isKey = open.length > 0 && open.at(-1) === undefined;
    return { path: (isKey ? open.slice(0, -1) : open).map((step) => step ?? ""), isKey, from, to };
}
