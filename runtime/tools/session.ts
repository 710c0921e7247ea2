import { randomUUID } from 'node:crypto';
import { Scope } from '../base/scope.ts';

/** What the tools of one thread or trial keep open between calls, such as an MCP server that they signed in to. */
export class ToolSession extends Scope {
  readonly id = randomUUID();
  /** A service answered, and may answer otherwise tomorrow. */
  hasReadLive = false;
}
