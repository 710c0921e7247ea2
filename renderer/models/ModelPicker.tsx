export function ModelPicker(_props: { value: string; onChange: (ref: string) => void }) {
  return null;
}
