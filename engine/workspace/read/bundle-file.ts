import { type Bundle, bundleFileSchema } from '#shared/workspace/bundle.ts';
import { paths } from '#shared/workspace/paths.ts';
import { FileFault, fileProblem } from '../file-fault.ts';
import { YamlSource } from './yaml-source.ts';

/** Everything of a bundle but its instructions. */
export function parseBundle(id: string, text: string | null): Omit<Bundle, 'instructions'> {
  const file = paths.bundle(id);
  if (text === null) {
    throw new FileFault(fileProblem(file, 'missing-file', 'This file is missing. It needs at least a “name”.'));
  }
  const source = new YamlSource(file, text);
  const fields = source.as(bundleFileSchema);
  const toolLines = fields.tools.map((_tool, index) => ({
    tool: source.placeOf(['tools', index]).line,
    description: source.placeOf(['tools', index, 'description']).line,
  }));
  return { ...fields, id, toolLines };
}
