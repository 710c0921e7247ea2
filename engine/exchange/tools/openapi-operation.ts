import { StudioError } from '#shared/errors.ts';
import { type JsonObject, listIn, objectIn } from '#shared/json.ts';
import { secretName } from '#shared/tools/credential.ts';
import { usualPlace } from '#shared/tools/reach.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { textIn } from './draft.ts';
import { dereferenced, inlinedSchema } from './openapi-schema.ts';

type HttpTool = ToolOfKind<'http'>;
type Place = NonNullable<HttpTool['send']>[string];

const MAX_EXAMPLE_LENGTH = 4000;
const OWN_HEADERS = /^(accept|content-type|authorization)$/i;
const PLACES: Record<string, Place> = { query: 'query', header: 'header', formData: 'field' };

interface Argument {
  name: string;
  schema: JsonObject;
  isRequired: boolean;
  place?: Place;
}

function parameterArgument(document: JsonObject, parameter: JsonObject): Argument[] {
  const { name, in: where, required, description, schema, content, type, items, enum: choices } = parameter;
  if (typeof name !== 'string' || where === 'body' || (where === 'header' && OWN_HEADERS.test(name))) return [];
  if (where === 'cookie' || type === 'file') {
    if (!required) return [];
    throw new StudioError(
      'invalid',
      `It needs “${name}” as a ${type === 'file' ? 'file' : 'cookie'}, which cannot be sent.`,
    );
  }
  // Swagger 2 has the schema's keywords on the parameter itself.
  const written = schema ?? objectIn(Object.values(objectIn(content))[0]).schema ?? { type, items, enum: choices };
  return [
    {
      name,
      schema: { ...inlinedSchema(document, written), ...(textIn(description) && { description }) },
      isRequired: required === true || where === 'path',
      place: PLACES[String(where)],
    },
  ];
}

function bodyOf(document: JsonObject, operation: JsonObject, parameters: JsonObject[]) {
  const swagger = parameters.find((parameter) => parameter.in === 'body');
  if (swagger) return { schema: swagger.schema, isRequired: swagger.required === true };
  if (!operation.requestBody) return undefined;
  const { content, required } = dereferenced(document, operation.requestBody);
  const types = Object.keys(objectIn(content));
  const json = types.find((type) => /json|\*\/\*/.test(type));
  const type = json ?? types.find((one) => one.includes('x-www-form-urlencoded'));
  if (!type) throw new StudioError('invalid', `Its body is ${types.join(' or ')}. Only JSON and forms can be sent.`);
  return { schema: objectIn(objectIn(content)[type]).schema, isRequired: required === true, isForm: !json, type };
}

/** An object's fields become arguments of their own, which models fill better than a nested body. */
function bodyArguments(schema: JsonObject, isRequired: boolean, others: Argument[]): Argument[] {
  const fields = Object.entries(objectIn(schema.properties));
  const isTaken = (name: string) => others.some((other) => other.name === name);
  if (fields.length === 0 || schema.anyOf || fields.some(([name]) => isTaken(name))) {
    return [{ name: isTaken('body') ? 'request_body' : 'body', schema, isRequired, place: 'body' }];
  }
  const required = listIn(schema.required);
  return fields.map(([name, field]) => ({
    name,
    schema: objectIn(field),
    isRequired: required.includes(name),
    place: 'field',
  }));
}

function credentialsOf(document: JsonObject, operation: JsonObject): Pick<HttpTool, 'headers' | 'query'> {
  const schemes = objectIn(objectIn(document.components).securitySchemes ?? document.securityDefinitions);
  const found: Pick<HttpTool, 'headers' | 'query'> = {};
  for (const key of Object.keys(objectIn(listIn(operation.security ?? document.security)[0]))) {
    const { type, scheme, name, in: where } = dereferenced(document, schemes[key]);
    const secret = { secret: secretName(key), optional: true };
    if (type !== 'apiKey') {
      const prefix = /^basic$/i.test(textIn(scheme ?? type) ?? '') ? 'Basic ' : 'Bearer ';
      found.headers = { ...found.headers, Authorization: { ...secret, prefix } };
    } else if (where === 'query') found.query = { ...found.query, [String(name)]: secret };
    else if (where === 'cookie')
      found.headers = { ...found.headers, Cookie: { ...secret, prefix: `${String(name)}=` } };
    else found.headers = { ...found.headers, [String(name)]: secret };
  }
  return found;
}

/** The document's own example of a success, to answer with while the call is simulated. */
function exampleOf(document: JsonObject, operation: JsonObject): unknown {
  try {
    const response = Object.entries(objectIn(operation.responses)).find(([code]) => code.startsWith('2'))?.[1];
    const media = objectIn(objectIn(dereferenced(document, response).content)['application/json']);
    const example = media.example ?? dereferenced(document, Object.values(objectIn(media.examples))[0]).value;
    return (JSON.stringify(example) ?? '').length <= MAX_EXAMPLE_LENGTH ? example : undefined;
  } catch {
    return undefined;
  }
}

/** Throws, saying why, for an operation that cannot be called. */
export function operationTool(
  document: JsonObject,
  pathItem: JsonObject,
  { name, method, url }: Pick<HttpTool, 'name' | 'method' | 'url'>,
): HttpTool {
  const operation = objectIn(pathItem[method.toLowerCase()]);
  const written = [...listIn(pathItem.parameters), ...listIn(operation.parameters)].map((one) =>
    dereferenced(document, one),
  );
  const parameters = [...new Map(written.map((parameter) => [parameter.name, parameter])).values()];
  const credentials = credentialsOf(document, operation);
  const args = parameters
    .flatMap((parameter) => parameterArgument(document, parameter))
    .filter((arg) => !Object.hasOwn({ ...credentials.headers, ...credentials.query }, arg.name));
  const body = bodyOf(document, operation, parameters);
  if (body) args.push(...bodyArguments(inlinedSchema(document, body.schema), body.isRequired, args));

  const send = args.flatMap((arg) =>
    arg.place && arg.place !== usualPlace(method) ? [[arg.name, arg.place] as const] : [],
  );
  const required = args.filter((arg) => arg.isRequired).map((arg) => arg.name);
  const texts = [...new Set([textIn(operation.summary), textIn(operation.description)])];
  const ownType = body?.type?.includes('+json') && { headers: { 'Content-Type': body.type, ...credentials.headers } };
  return {
    name,
    kind: 'http',
    description: texts.filter(Boolean).join('\n') || undefined,
    method,
    url,
    ...credentials,
    ...ownType,
    input: {
      type: 'object',
      properties: Object.fromEntries(args.map((arg) => [arg.name, arg.schema])),
      ...(required.length > 0 && { required }),
    },
    send: send.length > 0 ? Object.fromEntries(send) : undefined,
    format: body?.isForm || parameters.some((parameter) => parameter.in === 'formData') ? 'form' : undefined,
    simulated: method === 'GET' ? undefined : exampleOf(document, operation),
  };
}
