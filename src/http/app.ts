import { type Context, Hono } from "hono";
import type { Principal } from "../access/roles.ts";
import { at, InputError, messageOf, StoreError } from "../base/errors.ts";
import { JsonTooLarge } from "../base/json-size.ts";
import { isRefusal } from "../base/refusal.ts";
import { validate } from "../base/validate.ts";
import type { Asker } from "../decide/facts/facts.ts";
import { voiceFor } from "../decide/letters/voice.ts";
import type { Engine } from "../engine/engine.ts";
import type { Admission } from "./admission.ts";
import { authenticate } from "./authenticate.ts";
import { Busy } from "./body-budget.ts";
import { openApiDocument } from "./openapi.ts";
import { outagePage } from "./outage-page.ts";
import { errorProblem, problem, refusalProblem, unavailable } from "./problems.ts";
import { addressOf, type RateLimit, rateLimit } from "./rate-limits.ts";
import { type Meter, readJson, TooLarge } from "./read-body.ts";
import { type Route, route, storesReplies } from "./route.ts";
import { API_ROUTES } from "./routes/all.ts";
import type { Service } from "./service.ts";
import { serveWebPages } from "./web-pages.ts";
import { serveWithdrawalPage } from "./withdrawal-page/serve.ts";

const USUAL_BYTES = 2 ** 20;
const USUAL_REQUESTS_A_MINUTE = 600;

const HEADERS = {
  "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cache-Control": "no-store",
};

let described: object | undefined;

export const ROUTES: Route[] = [
  ...API_ROUTES,
  route({
    method: "GET",
    path: "/openapi.json",
    summary: "This document",
    access: "anyone",
    needsNoStore: true,
    handle(): object {
      described ??= openApiDocument(ROUTES);
      return described;
    },
  }),
];

/** Told from the request alone. One that only pretends to be staff fails authentication before it joins their line. */
function admissionFor({ path, access }: Route, { req }: Context, { admission }: Service): Admission {
  if (path.startsWith("/webhooks/")) return admission.webhooks;
  if (typeof access === "string") return path.startsWith("/v1/session") ? admission.staff : admission.intake;
  return access.includes("intake") && req.header("Authorization") !== undefined ? admission.intake : admission.staff;
}

async function run(
  definition: Route,
  http: Context,
  service: Service,
  caller: Principal | Asker | undefined,
  hold: Meter,
): Promise<Response> {
  const { body: bodySchema, query: querySchema, mostBytes = USUAL_BYTES, mostValues, status = 200 } = definition;
  const [id = ""] = Object.values<string>(http.req.param());
  if (id.length > 300 || id.includes("\0")) throw new InputError("the id in the path is not valid");
  const given = Object.fromEntries(Object.entries(http.req.query()).filter(([, value]) => value !== ""));
  const query = querySchema && at("query", () => validate(querySchema, given));
  const body = bodySchema && validate(bodySchema, await readJson(http.req.raw, { mostBytes, mostValues }, hold));
  async function handle(engine: Engine): Promise<Response> {
    const result = await definition.handle({
      service: { ...service, engine },
      engine,
      caller,
      body,
      query,
      id,
      http,
      hold,
    });
    if (result instanceof Response) return result;
    if (isRefusal(result)) return refusalProblem(result);
    return new Response(JSON.stringify(result), { status, headers: { "Content-Type": "application/json" } });
  }
  async function answer(): Promise<Response> {
    const { engine, tokenKeys } = service;
    const key = http.req.header("Idempotency-Key");
    if (!key || !storesReplies(definition) || !caller || !("role" in caller)) return handle(engine);
    const { handleOnce } = await import("./idempotency.ts");
    const scope = [caller.kind, caller.name, caller.role, definition.method, http.req.path];
    // An uploaded file has not been read yet, so its length stands for it.
    const content = [given, body ?? http.req.header("Content-Length")];
    return handleOnce(engine, { key, scope, content, secret: tokenKeys.own }, handle);
  }
  return definition.method === "GET" ? answer() : admissionFor(definition, http, service).run(answer);
}

function handlerFor(definition: Route, service: Service, byPrincipal: RateLimit): (http: Context) => Promise<Response> {
  const byAddress = rateLimit(definition.requestsAMinute ?? USUAL_REQUESTS_A_MINUTE);
  return async (http) => {
    const refused = definition.method !== "GET" && admissionFor(definition, http, service).refuseEarly();
    if (refused) return refused;
    if (!definition.needsNoStore) await service.readiness.assertStoreIsCurrent();
    const caller = await authenticate(http, definition, service);
    const principal = caller && "role" in caller ? caller : undefined;
    const address = addressOf(http, service.settings);
    const limited = await (principal ? byPrincipal(principal.name) : byAddress(address));
    if (limited) return limited;
    if (caller instanceof Response) return caller;
    return service.bodies.run(principal ? undefined : address, (hold) => run(definition, http, service, caller, hold));
  };
}

function keepToHttps({ req, res: { headers } }: Context, { host, origin }: URL): void {
  headers.set("Strict-Transport-Security", "max-age=31536000");
  if (req.header("Origin") !== origin && req.header("Host") !== host) return;
  const cookies = headers.getSetCookie();
  headers.delete("Set-Cookie");
  for (const cookie of cookies) headers.append("Set-Cookie", /; Secure\b/i.test(cookie) ? cookie : `${cookie}; Secure`);
}

/** A store that was moved or upgraded within the last second shows first as some statement's failure. */
async function causeOf(error: Error, { readiness }: Service): Promise<Error> {
  readiness.noteFailure(error);
  if (error instanceof InputError || error instanceof StoreError) return error;
  return readiness.recheckStore().then(
    () => error,
    (found: unknown) => (found instanceof StoreError ? found : error),
  );
}

/** The whole HTTP service, as a handler of web requests. */
export function createApp(service: Service): Hono {
  const { engine, metrics, settings } = service;
  const app = new Hono();

  app.use(async (http, next) => {
    const stop = metrics.requests.startTimer({ method: http.req.method });
    await next();
    for (const [name, value] of Object.entries(HEADERS))
      if (!http.res.headers.has(name)) http.res.headers.set(name, value);
    if (http.res.status === 503 && !http.res.headers.has("Retry-After")) http.res.headers.set("Retry-After", "5");
    const { publicUrl } = settings;
    if (publicUrl?.protocol === "https:") keepToHttps(http, publicUrl);
    stop({ route: http.req.routePath, status: http.res.status });
  });

  const byPrincipal = rateLimit(settings.requestsAMinute);
  for (const definition of ROUTES)
    app.on(
      definition.method,
      definition.path.replace(/\{(\w+)\}/, ":$1"),
      handlerFor(definition, service, byPrincipal),
    );
  serveWithdrawalPage(app, service);
  serveWebPages(app, service);

  app.notFound(({ req }) =>
    problem(404, "not_found", `There is no ${req.method} route at this path. See /openapi.json.`),
  );
  app.onError(async (error, { req }) => {
    if (error instanceof TooLarge) return problem(413, "too_large", error.message, { Connection: "close" });
    if (error instanceof JsonTooLarge) return problem(413, "too_large", error.message);
    if (error instanceof Busy) return unavailable(error.message);
    if (!(error instanceof InputError))
      engine.log.error(
        { route: req.routePath, caseId: req.param("id"), cause: messageOf(error), stack: error.stack },
        "A request failed",
      );
    const cause = await causeOf(error, service);
    if (!(cause instanceof StoreError && req.header("Accept")?.includes("text/html"))) return errorProblem(cause);
    const voice = voiceFor(/^[a-z]{2}/i.exec(req.header("Accept-Language") ?? "")?.[0]);
    return outagePage({ voice, shopName: undefined, colour: settings.shopColour, embedOrigins: "none" });
  });
  return app;
}
