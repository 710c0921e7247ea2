import { decodeText, withUnixLineEnds } from '#runtime/formats/decode.ts';
import { uploadsOf } from '../exchange/uploads.ts';
import { os } from './base.ts';
import { sourcing } from './sourcing.ts';

const cases = () => import('../exchange/cases/uploaded-cases.ts');

export default os.exchange.router({
  upload: os.exchange.upload.handler(({ context: { studio }, input }) =>
    uploadsOf(studio).append(input.upload, input.file, Buffer.from(input.base64, 'base64')),
  ),
  readText: os.exchange.readText.handler(({ context: { studio }, input: { upload, file } }) =>
    withUnixLineEnds(decodeText(uploadsOf(studio).file(upload, file), { name: file })),
  ),
  previewCases: os.exchange.previewCases.handler(async ({ context: { studio }, input, signal }) =>
    (await cases()).previewUploadedCases(studio, input, signal),
  ),
  previewShare: os.exchange.previewShare.handler(async ({ context }) => (await cases()).previewShare(context.studio)),
  importCases: os.exchange.importCases.handler(async ({ context: { studio }, input, signal }) =>
    (await cases()).importUploadedCases(studio, input, signal),
  ),
  importPrompt: os.exchange.importPrompt.handler(async ({ context: { studio }, input }) =>
    (await import('../exchange/import-prompt.ts')).importPrompt(studio, input),
  ),
  importBundles: os.exchange.importBundles.handler(async ({ context: { studio }, input }) => {
    const { IMPORTERS } = await import('../exchange/bundles/importers.ts');
    const { unpacked } = await import('../exchange/file-set.ts');
    return IMPORTERS[input.kind].run(studio, await unpacked(uploadsOf(studio).files(input.upload)), input);
  }),
  exportFile: os.exchange.exportFile.handler(async ({ context: { studio }, input: { target, format, release } }) => {
    const { exportObject } = await import('../exchange/export.ts');
    const { name, bytes, notes } = await exportObject(studio, target, format, { release });
    return { name, notes, base64: bytes.toString('base64') };
  }),
  sourcing,
});
