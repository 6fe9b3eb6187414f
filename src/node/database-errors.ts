/** Why PostgreSQL could not be opened, for the two common causes that its own message does not explain. Or "". */
export function postgresAdvice(error: unknown): string {
  const { code = "", message = "" } = error as NodeJS.ErrnoException;
  if (/SELF_SIGNED|UNABLE_TO_VERIFY|UNABLE_TO_GET_ISSUER|CERT_ALTNAME/.test(code)) {
    return " With sslmode=require the driver checks the server's certificate. Add sslrootcert=FILE to the URL, or use sslmode=no-verify to encrypt without that check.";
  }
  if (message.includes("permission denied for schema public")) {
    return " Since PostgreSQL 15, rights on a database do not cover its schema. As its owner, run: grant create on schema public to USER.";
  }
  return "";
}

/** A database error's message alone. PostgreSQL's other fields may quote a whole row, with its seed. */
export function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || code || String(error);
}
