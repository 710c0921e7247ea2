import { BUILT_IN } from '#shared/models/built-in.ts';
import type { Host } from '../../host/host.ts';
import { setDefaultModel } from '../overview.ts';
import { modelsSettingsOf } from '../settings.ts';
import type { Download } from './download.ts';
import { fileProblem, libraryOf, type ModelFile } from './library.ts';

/** Someone who brings a chat model and has no default wants to use that one. */
function adopt(host: Host, id: string): ModelFile {
  const settings = modelsSettingsOf(host).read();
  const file = libraryOf(host).find(id, settings);
  if (!settings.defaultModel && !fileProblem(host, file, 'chat')) setDefaultModel(host, `${BUILT_IN}/${id}`);
  return file;
}

export async function downloadModel(
  host: Host,
  id: string,
  watch: Pick<Download, 'signal' | 'onProgress'>,
): Promise<ModelFile> {
  await libraryOf(host).download(id, watch);
  return adopt(host, id);
}

export async function addModelFile(host: Host, path: string): Promise<ModelFile> {
  return adopt(host, await libraryOf(host).addFile(path));
}

export async function removeLocalModel(host: Host, id: string): Promise<void> {
  await libraryOf(host).remove(id);
  if (modelsSettingsOf(host).read().defaultModel === `${BUILT_IN}/${id}`) setDefaultModel(host, null);
}
