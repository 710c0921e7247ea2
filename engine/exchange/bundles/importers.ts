import { BUNDLE_FILE } from './bundle-files.ts';
import { importBundles } from './bundle-zip.ts';
import { importSkills } from './import-skill.ts';
import { SKILL_FILE } from './skill-format.ts';

/** The folders that become bundles, with the file that marks each kind. */
export const IMPORTERS = {
  skill: { marker: SKILL_FILE, run: importSkills },
  bundle: { marker: BUNDLE_FILE, run: importBundles },
};
