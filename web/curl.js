// Shows each action as a curl line, for those who came to learn the API.

import { copyOnPress } from "./buttons.js";
import { find, showIf } from "./dom.js";

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** @param {{ url: string, headers: Record<string, string>, body?: BodyInit }} request */
export function showCurl({ url, headers, body }) {
  // Tokens stay off the screen, which may be shared.
  const flags = Object.entries(headers).map(([name, value]) =>
    name === "Authorization"
      ? `-H "Authorization: Bearer $TOKEN"`
      : `-H ${quoted(`${name}: ${value}`)}`,
  );
  const data =
    body instanceof File
      ? `--data-binary ${quoted(`@${body.name}`)}`
      : `-d ${quoted(String(body)).replace(/"token":"[^"]*"/, `"token":"'"$TOKEN"'"`)}`;
  const line = [`curl ${quoted(url)}`, ...flags, data].join(" \\\n  ");
  const token =
    headers.Authorization?.replace("Bearer ", "") ?? String(body).match(/"token":"([^"]*)"/)?.[1];
  find("#curl pre", HTMLElement).textContent = line;
  copyOnPress("#copy-curl", line);
  copyOnPress("#copy-token", `TOKEN=${quoted(token ?? "")}`);
  showIf("#curl", true);
  for (const part of ["#curl p", "#copy-token"]) showIf(part, token);
}
