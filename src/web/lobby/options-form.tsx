// Draws a form for a game's options from their JSON Schema.
import { type ReactNode, useState } from "react";
import { humanize } from "../words.ts";

/** The part of JSON Schema that the form draws. Anything else is typed as JSON. */
interface Schema {
  readonly type?: unknown;
  readonly title?: string;
  readonly description?: string;
  readonly default?: unknown;
  /** Our own keyword: the value that the lobby starts from, where that is not the game's default. */
  readonly lobbyDefault?: unknown;
  readonly enum?: readonly unknown[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
}

type Values = Readonly<Record<string, unknown>>;

interface FieldProps {
  label: string;
  schema: Schema;
  required: boolean;
  value: unknown;
  /** Undefined leaves the option to its default. */
  onChange(value: unknown): void;
}

const isPlain = ({ type, enum: choices }: Schema): boolean =>
  !!choices || ["boolean", "integer", "number", "string"].includes(type as string);

/** The options that a match made in the lobby has until the player changes them. */
export const lobbyDefaults = (schema: Schema | null): Values =>
  Object.fromEntries(
    Object.entries(schema?.properties ?? {}).flatMap(([name, { lobbyDefault }]) =>
      lobbyDefault === undefined ? [] : [[name, lobbyDefault]],
    ),
  );

export const needsOptions = (schema: Schema | null): boolean =>
  !!schema?.required?.some((name) => {
    const field = schema.properties?.[name];
    return field?.default === undefined && field?.lobbyDefault === undefined;
  });

interface OptionsFormProps {
  schema: Schema;
  values: Values;
  onChange(values: Values): void;
}

export function OptionsForm({ schema, values, onChange }: OptionsFormProps): ReactNode {
  const fields = Object.entries(schema.properties ?? {}).map(
    ([name, field]): FieldProps => ({
      label: field.title ?? humanize(name),
      schema: field,
      required: !!schema.required?.includes(name) && field.default === undefined,
      value: values[name] ?? field.default,
      onChange(value) {
        const { [name]: _, ...rest } = values;
        onChange(value === undefined ? rest : { ...rest, [name]: value });
      },
    }),
  );
  const jsonFields = fields.filter(({ schema }) => !isPlain(schema));
  return (
    <>
      {fields.length > jsonFields.length && (
        <div className="options">
          {fields.map((field) => isPlain(field.schema) && <Field key={field.label} {...field} />)}
        </div>
      )}
      {jsonFields.length > 0 && (
        <details
          className="more"
          open={jsonFields.some(({ required }) => required)}
          onInvalidCapture={({ currentTarget }) => {
            currentTarget.open = true;
          }}
        >
          <summary>More options</summary>
          {jsonFields.map((field) => (
            <JsonField key={field.label} {...field} />
          ))}
        </details>
      )}
    </>
  );
}

function Field(props: FieldProps): ReactNode {
  const { label, schema, value, onChange } = props;
  if (schema.type === "boolean" && !schema.enum) {
    return (
      <label className="check" title={schema.description}>
        <input type="checkbox" checked={value === true} onChange={(event) => onChange(event.target.checked)} />
        {label}
      </label>
    );
  }
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Control draws it
    <label className="field" title={schema.description}>
      <span>{label}</span>
      <Control {...props} />
    </label>
  );
}

function Control({ schema, required, value, onChange }: FieldProps): ReactNode {
  const { type, enum: choices, minimum, maximum } = schema;
  const common = { className: "input", required };
  if (choices) {
    const place = choices.indexOf(value);
    return (
      <select
        {...common}
        value={place < 0 ? "" : place}
        onChange={({ target }) => onChange(target.value ? choices[Number(target.value)] : undefined)}
      >
        {schema.default === undefined && <option value="">Not set</option>}
        {[...choices.entries()].map(([place, choice]) => (
          <option key={place} value={place}>
            {typeof choice === "string" ? humanize(choice) : String(choice)}
          </option>
        ))}
      </select>
    );
  }
  const typed = { ...common, defaultValue: String(value ?? ""), placeholder: String(schema.default ?? "") };
  if (type === "string") return <input {...typed} onChange={({ target }) => onChange(target.value || undefined)} />;
  return (
    <input
      {...typed}
      type="number"
      min={minimum}
      max={maximum}
      step={type === "integer" ? 1 : "any"}
      onChange={({ target }) => onChange(target.value ? target.valueAsNumber : undefined)}
    />
  );
}

function JsonField({ label, schema, required, onChange }: FieldProps): ReactNode {
  const [invalid, setInvalid] = useState(false);
  function read(field: HTMLTextAreaElement): void {
    try {
      onChange(field.value.trim() ? JSON.parse(field.value.trim()) : undefined);
      field.setCustomValidity("");
    } catch (error) {
      field.setCustomValidity(`${label} must be JSON: ${(error as Error).message}`);
    }
    setInvalid(field.validity.customError);
  }
  return (
    <label className="field" title={schema.description}>
      <span>{label}, as JSON</span>
      <textarea
        className="input"
        rows={2}
        spellCheck={false}
        required={required}
        aria-invalid={invalid}
        defaultValue={JSON.stringify(schema.lobbyDefault)}
        placeholder={JSON.stringify(schema.default)?.slice(0, 80)}
        onChange={(event) => read(event.target)}
      />
    </label>
  );
}
