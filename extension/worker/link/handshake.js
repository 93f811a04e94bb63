// The extension's half of the mutual proof of the token. The gateway's half is services/bmcp/gateway/handshake.py.
import { version } from "../browser/extension.js";

export const PROTOCOL = 1;

/**
 * Answer a gateway's challenge.
 * @param {{token: string, port: number, name: string}} pairing
 * @param {string} theirNonce
 * @returns {Promise<{hello: object, proves: (proof: unknown) => Promise<boolean>}>}
 */
export async function answerChallenge({ token, port, name }, theirNonce) {
  const encoder = new TextEncoder();
  const key = await crypto.subtle.importKey("raw", encoder.encode(token), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
    "verify",
  ]);
  const nonce = crypto.getRandomValues(new Uint8Array(32)).toHex();
  const statement = (/** @type {string} */ role) => encoder.encode(`bmcp|${role}|${port}|${theirNonce}|${nonce}`);
  const proof = new Uint8Array(await crypto.subtle.sign("HMAC", key, statement("extension"))).toHex();
  return {
    hello: { type: "hello", protocol: PROTOCOL, nonce, proof, name, version: version() },
    proves: async (theirs) =>
      typeof theirs === "string" &&
      /^[\da-f]{64}$/.test(theirs) &&
      crypto.subtle.verify("HMAC", key, Uint8Array.fromHex(theirs), statement("gateway")),
  };
}
