/** What the Go side gives each stand-in for a schema library. */
interface SchemaHost {
  /** Makes an unknown value, named by what follows the library's name, such as ".lazy()". */
  unknown(path: string): any;
  /** Whether a value, or a part of a string, is unknown. */
  isUnknown(value: unknown): boolean;
  /** Says that target[key] stands in the source where written[writtenKey] does. */
  place(target: object, key: string, written: object, writtenKey: string): void;
}

type JsonSchema = Record<string, any>;

interface Conversion {
  target?: string;
  /** Adds "~refined": true where a type checks or changes a value in a way that JSON Schema does not show. */
  marksRefinements?: boolean;
}

/** One alternative of an ArkType type. It has one of unit, properties, items and tuple, or only keywords. */
interface ArkBranch {
  keywords: JsonSchema;
  unit?: [unknown];
  properties?: Map<string, ArkProperty>;
  rest?: ArkNode;
  items?: ArkNode;
  tuple?: ArkNode[];
}

interface ArkProperty {
  node: ArkNode;
  isOptional: boolean;
  /** The object and the key under which the author wrote it. */
  written: [object, string];
}

interface ArkNode {
  branches: ArkBranch[];
  meta?: JsonSchema;
  isRefined?: boolean;
  isOptional?: boolean;
  fallback?: [unknown];
}
