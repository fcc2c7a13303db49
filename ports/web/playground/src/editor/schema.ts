// What docs/effect.schema.json allows at a path. Only the keywords that it uses are read.
import document from "../../../../../docs/effect.schema.json";
import type { Path } from "./place.js";

export interface Schema {
    $ref?: string;
    allOf?: Schema[];
    anyOf?: Schema[];
    definitions?: Record<string, Schema>;
    properties?: Record<string, Schema>;
    items?: Schema | Schema[];
    type?: string | string[];
    enum?: unknown[];
    const?: unknown;
    default?: unknown;
    description?: string;
}

const root = document as unknown as Schema;

/** The schema, and every one that it refers to or chooses among. */
function expand(schema: Schema | undefined): Schema[] {
    if (!schema) {
        return [];
    }
    const referred = schema.$ref ? root.definitions?.[schema.$ref.replace(/.*\//, "")] : undefined;
    return [schema, ...[referred, ...(schema.allOf ?? []), ...(schema.anyOf ?? [])].flatMap(expand)];
}

function child({ properties = {}, items }: Schema, step: string | number): Schema | undefined {
    if (typeof step === "number") {
        return Array.isArray(items) ? items[step] : items;
    }
    return Object.hasOwn(properties, step) ? properties[step] : undefined;
}

export function schemasAt(path: Path): Schema[] {
    return path.reduce((schemas, step) => schemas.flatMap((schema) => expand(child(schema, step))), expand(root));
}

export function keysAt(path: Path): string[] {
    return [...new Set(schemasAt(path).flatMap(({ properties = {} }) => Object.keys(properties)))];
}

/** The values that can be listed, as JSON. */
export function choicesAt(path: Path): string[] {
    const choices = schemasAt(path).flatMap(
        (schema) =>
            schema.enum ?? (schema.type === "boolean" ? [true, false] : "const" in schema ? [schema.const] : []),
    );
    return [...new Set(choices.map((choice) => JSON.stringify(choice)))];
}

/** As JSON. */
export function defaultAt(path: Path): string | undefined {
    return JSON.stringify(schemasAt(path).find((schema) => "default" in schema)?.default);
}

export function describe(path: Path): string | undefined {
    const description = schemasAt(path).find((schema) => schema.description)?.description;
    const keys = keysAt(path);
    return description ?? (keys.length > 0 ? `Its keys are ${keys.join(", ")}.` : undefined);
}
