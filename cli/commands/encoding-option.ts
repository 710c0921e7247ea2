import { InvalidArgumentError, Option } from 'commander';
import { EncodingError, knownEncoding } from '#runtime/formats/decode.ts';
import { messageOf } from '#shared/errors.ts';
import { withStudio } from '../command.ts';

export function encodingOption(): Option {
  return new Option('--encoding <name>', 'of text that is not UTF-8, such as windows-1252 or gbk').argParser(
    (label) => {
      try {
        return knownEncoding(label);
      } catch (error) {
        throw new InvalidArgumentError(messageOf(error));
      }
    },
  );
}

/** Runs a command that reads the user's files. Text that cannot be read points to its option, if it has one. */
export const withImport: typeof withStudio = (command, work) => {
  if (!command.options.some(({ long }) => long === '--encoding')) return withStudio(command, work);
  const advise = EncodingError.advising('name its encoding, as in --encoding windows-1252');
  return withStudio(command, (...given) => work(...given).catch(advise));
};
