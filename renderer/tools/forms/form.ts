import type { ToolAddress } from '#shared/api/tools.ts';
import type { ToolKind, ToolOfKind } from '#shared/workspace/tools.ts';

export interface FormProps<K extends ToolKind> {
  tool: ToolOfKind<K>;
  address: ToolAddress;
  /** Undefined removes a field. */
  set: (change: Partial<ToolOfKind<K>>) => void;
}
