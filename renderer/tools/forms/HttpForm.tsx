import { JOB_DEFAULTS, SECONDS } from '#shared/tools/contracts.ts';
import { fixedOrigin } from '#shared/tools/reach.ts';
import { HTTP_METHODS } from '#shared/tools/kinds/http.ts';
import { type ToolOfKind } from '#shared/workspace/tools.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { Input } from '../../ui/Input.tsx';
import { Section } from '../../ui/Layout.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Select } from '../../ui/Select.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import { ListInput, PublicInput } from '../controls/inputs.tsx';
import { RequestValues, SecretsSection } from '../controls/Secrets.tsx';
import { fieldsOf, withField, withRequired } from '../input-fields.ts';
import { unlessEmpty } from '../records.ts';
import { InputSection, SecondsField } from './Behaviour.tsx';
import type { FormProps } from './form.ts';
import { SendingSection } from './SendingSection.tsx';

type Job = NonNullable<ToolOfKind<'http'>['job']>;

/** `{field}`, but not `{{parameter}}`. */
const FIELD_IN_URL = /(?<!\{)\{([^{}]+)\}/g;
const METHODS = HTTP_METHODS.map((value) => ({ value, label: value }));

const shortList = (states: string[]) => `${states.slice(0, 2).join(', ')} and the like`;

function JobFields({ job, onChange }: { job: Job; onChange: (job: Job) => void }) {
  const set = (change: Job) => onChange({ ...job, ...change });
  const method = job.cancel?.method ?? 'DELETE';
  return (
    <div className="grid gap-3 @md:grid-cols-2">
      <Field label="Status address" hint="{field} comes from the first response.">
        <Input
          placeholder="Its Location header"
          value={job.url ?? ''}
          onChange={({ target }) => set({ url: target.value || undefined })}
        />
      </Field>
      <Field label="Status field">
        <Input
          placeholder={JOB_DEFAULTS.status}
          value={job.status ?? ''}
          onChange={({ target }) => set({ status: target.value || undefined })}
        />
      </Field>
      <Field label="Done when it is">
        <ListInput
          placeholder={shortList(JOB_DEFAULTS.done)}
          value={job.done}
          onChange={(done) => set({ done: unlessEmpty(done) })}
        />
      </Field>
      <Field label="Failed when it is">
        <ListInput
          placeholder={shortList(JOB_DEFAULTS.failed)}
          value={job.failed}
          onChange={(failed) => set({ failed: unlessEmpty(failed) })}
        />
      </Field>
      <SecondsField
        label="Ask every"
        fallback={JOB_DEFAULTS.every}
        value={job.every}
        onChange={(every) => set({ every })}
      />
      <SecondsField
        label="Wait at most"
        fallback={JOB_DEFAULTS.timeout}
        value={job.timeout}
        onChange={(timeout) => set({ timeout })}
      />
      <Field label="Cancel address" hint="Called when the run is cancelled.">
        <Input
          placeholder="/jobs/{id}"
          value={job.cancel?.url ?? ''}
          onChange={({ target }) => set({ cancel: target.value ? { method, url: target.value } : undefined })}
        />
      </Field>
      <Field label="Cancel method">
        <Select
          disabled={!job.cancel}
          value={method}
          options={METHODS}
          onChange={(next) => set({ cancel: { method: next, url: job.cancel?.url ?? '' } })}
        />
      </Field>
    </div>
  );
}

export function HttpForm({ tool, address, set }: FormProps<'http'>) {
  const input = tool.input ?? {};
  const names = fieldsOf(input).map(({ name }) => name);
  const inUrl = [...tool.url.matchAll(FIELD_IN_URL)].flatMap(([, name]) => name ?? []);
  const missing = inUrl.filter((name) => !names.includes(name));
  const addMissing = () =>
    set({
      input: missing.reduce(
        (schema, name) => withRequired(withField(schema, name, { type: 'string' }), name, true),
        input,
      ),
    });
  return (
    <>
      <Section title="Request">
        <div className="flex gap-3">
          <Field label="Method" className="w-26 shrink-0">
            <Select value={tool.method} options={METHODS} onChange={(method) => set({ method })} />
          </Field>
          <Field label="Address" hint="{field} is filled by the model, {{parameter}} by the agent." className="flex-1">
            <PublicInput
              placeholder="https://api.example.com/orders/{id}"
              value={tool.url}
              onChange={(url) => set({ url })}
            />
          </Field>
        </div>
        {missing.length > 0 && (
          <Notice
            tone="warning"
            action={
              <Button size="sm" onClick={addMissing}>
                Add to the input
              </Button>
            }
          >
            The address needs {missing.map((name) => `{${name}}`).join(', ')}, but the model is not asked for it.
          </Notice>
        )}
        <div className="flex gap-3">
          <Field
            label="Allowed hosts"
            hint="No request or redirect goes anywhere else. {{parameter}} works, and *.example.com for public hosts."
            className="flex-1"
          >
            <ListInput
              placeholder={fixedOrigin(tool.url)?.host ?? 'The host of the address'}
              value={tool.hosts}
              onChange={(hosts) => set({ hosts: unlessEmpty(hosts) })}
            />
          </Field>
          <SecondsField
            label="Time limit"
            fallback={SECONDS.http}
            value={tool.timeout}
            onChange={(timeout) => set({ timeout })}
          />
        </div>
      </Section>
      <Section
        title="Sent with every request"
        hint="The key button makes a value secret, which keeps it out of the workspace."
      >
        <RequestValues bundleId={address.bundleId} tool={tool} set={set} />
      </Section>
      <SecretsSection address={address} />
      <InputSection input={input} onChange={(next) => set({ input: next })} />
      <SendingSection tool={tool} inUrl={inUrl} set={set} />
      <Section title="Job" hint="“Submitted” is not “done”: the run waits, and asks until the job has ended.">
        <Switch
          label="This request starts a job"
          checked={tool.job !== undefined}
          onChange={(isJob) => set({ job: isJob ? {} : undefined })}
        />
        {tool.job && <JobFields job={tool.job} onChange={(job) => set({ job })} />}
      </Section>
    </>
  );
}
