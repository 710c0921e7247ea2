import { type ComponentProps, useState } from 'react';
import { looksLikeCredential } from '#shared/tools/credential.ts';
import { cn } from '../../ui/cn.ts';
import { Input, Textarea } from '../../ui/Input.tsx';

type Own<Element extends 'input' | 'textarea', Props> = Omit<ComponentProps<Element>, 'value' | 'onChange'> & Props;

interface TextProps {
  value: string;
  onChange: (text: string) => void;
}

/** While it has focus it shows what was typed, not how the value is spelled once stored. */
function useTyped({ value, onChange }: TextProps) {
  const [typed, setTyped] = useState<string>();
  return {
    value: typed ?? value,
    onChange: ({ target }: { target: { value: string } }) => {
      setTyped(target.value);
      onChange(target.value);
    },
    onBlur: () => setTyped(undefined),
  };
}

export function TypedInput({ value, onChange, ...rest }: Own<'input', TextProps>) {
  return <Input {...useTyped({ value, onChange })} {...rest} />;
}

export function TypedTextarea({ value, onChange, ...rest }: Own<'textarea', TextProps>) {
  return <Textarea {...useTyped({ value, onChange })} {...rest} />;
}

/** Passes on only a name that is neither empty nor taken. */
export function NameInput({
  value,
  onChange,
  taken,
  className,
  ...rest
}: Own<'input', TextProps & { taken: string[] }>) {
  const isFree = (name: string) => name !== '' && (name === value || !taken.includes(name));
  const typed = useTyped({ value, onChange: (text) => isFree(text.trim()) && onChange(text.trim()) });
  const isInvalid = !isFree(typed.value.trim());
  return (
    <Input
      spellCheck={false}
      aria-invalid={isInvalid || undefined}
      title={isInvalid ? 'Give it a name that no other has' : undefined}
      className={cn('font-mono text-xs', className)}
      {...typed}
      {...rest}
    />
  );
}

export function ListInput({
  value = [],
  onChange,
  ...rest
}: Own<'input', { value?: unknown[]; onChange: (items: string[]) => void }>) {
  const split = (text: string) => [...new Set(text.split(/[,，]/).map((item) => item.trim()))].filter(Boolean);
  return <TypedInput value={value.join(', ')} onChange={(text) => onChange(split(text))} {...rest} />;
}

/** Text that goes into the workspace. A pasted credential is held back, because autosave would put it in the history. */
export function PublicInput({ value, onChange, className, ...rest }: Own<'input', TextProps>) {
  const [refused, setRefused] = useState<string>();
  return (
    <div className={cn('flex min-w-0 flex-col gap-1', className)}>
      <Input
        spellCheck={false}
        value={refused ?? value}
        aria-invalid={refused !== undefined || undefined}
        className="font-mono text-xs"
        onChange={({ target: { value: text } }) => {
          const isCredential = looksLikeCredential('', text) && !looksLikeCredential('', value);
          setRefused(isCredential ? text : undefined);
          if (!isCredential) onChange(text);
        }}
        {...rest}
      />
      {refused !== undefined && (
        <p role="alert" className="text-xs text-danger">
          Not saved: this looks like a credential. Add it as a secret instead.
        </p>
      )}
    </div>
  );
}

/** What the input whose `list` is this id offers while the user types. */
export function Suggestions({ id, values }: { id: string; values: string[] }) {
  return (
    <datalist id={id}>
      {values.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}
