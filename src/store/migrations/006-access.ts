import type { Migration } from "./dialect.ts";

const STAMPS = '"createdAt" text not null, "updatedAt" text not null';

export const access: Migration = () => [
  `create table api_keys (
    id text primary key, name text not null, role text not null, digest text not null unique,
    created_at text not null, created_by text not null, revoked_at text)`,

  // These four are Better Auth's, under its own column names.
  `create table staff (
    id text primary key, name text not null, email text not null unique, "emailVerified" integer not null,
    image text, role text not null, ${STAMPS})`,
  `create table staff_sessions (
    id text primary key, token text not null unique, "userId" text not null, "expiresAt" text not null,
    "ipAddress" text, "userAgent" text, ${STAMPS})`,
  `create table staff_accounts (
    id text primary key, "accountId" text not null, "providerId" text not null, "userId" text not null, password text,
    "accessToken" text, "refreshToken" text, "idToken" text, "accessTokenExpiresAt" text,
    "refreshTokenExpiresAt" text, scope text, ${STAMPS})`,
  `create table staff_links (
    id text primary key, identifier text not null, value text not null, "expiresAt" text not null, ${STAMPS})`,

  "create table presence (case_id text not null, name text not null, seen_at text not null, primary key (case_id, name))",

  `create table chat_threads (
    digest text primary key, conversation_id text not null, asker text, email_key text, expires_at text not null)`,
  "create index chat_threads_by_conversation on chat_threads (conversation_id)",
  "create index chat_threads_by_asker on chat_threads (asker) where asker is not null",
  `create table chat_codes (
    id text primary key, asker text, email_key text not null, digest text not null, tries integer not null,
    created_at text not null)`,
  "create index chat_codes_by_email on chat_codes (email_key, created_at)",
  "create index chat_codes_by_age on chat_codes (created_at)",
];
