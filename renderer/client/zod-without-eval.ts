// Zod compiles parsers with `new Function`, which the content security policy forbids. It reads this before any schema is made.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
