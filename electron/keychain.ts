import { safeStorage } from 'electron';
import type { KeychainRequest } from './engine-messages.ts';

// Electron 45 deprecates the sync calls, and 41 has no others.
const hasAsyncCalls = typeof safeStorage.encryptStringAsync === 'function';

async function isProtected(): Promise<boolean> {
  // Linux reports encryption as available even when the key is a constant.
  if (process.platform === 'linux' && ['basic_text', 'unknown'].includes(safeStorage.getSelectedStorageBackend()))
    return false;
  return hasAsyncCalls ? safeStorage.isAsyncEncryptionAvailable() : safeStorage.isEncryptionAvailable();
}

export async function answerKeychain(request: KeychainRequest): Promise<string | boolean> {
  if (request.method === 'isProtected') return isProtected();
  // With no keychain, Electron refuses until it is told to. The engine asks then only if the user chose that.
  if (process.platform === 'linux') safeStorage.setUsePlainTextEncryption(true);
  if (request.method === 'encrypt') {
    const sealed = hasAsyncCalls
      ? await safeStorage.encryptStringAsync(request.text)
      : safeStorage.encryptString(request.text);
    return sealed.toString('base64');
  }
  const sealed = Buffer.from(request.text, 'base64');
  return hasAsyncCalls ? (await safeStorage.decryptStringAsync(sealed)).result : safeStorage.decryptString(sealed);
}
