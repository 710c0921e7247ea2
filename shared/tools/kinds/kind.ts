import type { z } from 'zod';
import type { BundleUse } from '../../workspace/uses.ts';
import type { Contract } from '../contracts.ts';

export type DeclaredTool = Partial<Contract> & { name: string };

/** What is known of a kind of tool without reading a file or starting anything. */
export interface KindFacts<Definition> {
  /** The tools that a definition gives, before what the author set is laid over them. */
  tools(definition: Definition): DeclaredTool[];
  /** The files and folders that it reads, inside its bundle. Runs and releases freeze them. A folder need not exist. */
  data(definition: Definition): string[];
  /** The bundles that it runs. */
  uses(definition: Definition): BundleUse[];
  /** What its `bind` ties to the run's context. Null if its schema has none. */
  binds: 'argument' | 'column' | 'label' | null;
  /** It gives several tools, and its schema has `overrides` for the rules of each. */
  isGroup: boolean;
  /** It needs consent, may hold secrets, and its reads can be recorded. */
  reachesOutside: boolean;
  /** It may turn out to have more tools once it has started. */
  discoversTools: boolean;
  /** Only the author knows what it does. The effect of any other kind is a fact. */
  authorSetsEffect: boolean;
  /** It has nothing behind it but the author's replies. */
  isStandIn: boolean;
}

export interface KindEntry<Schema extends z.ZodObject> extends KindFacts<z.infer<Schema>> {
  schema: Schema;
}
