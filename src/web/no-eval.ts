// The server's content security policy forbids eval. Zod tries it unless told not to, and Firefox logs an error.
// The global reaches the copy of Zod in an author's bundle too. Import this before any game's rules.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
