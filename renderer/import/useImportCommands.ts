import { useCommands } from '../client/commands.ts';
import { navigate } from '../client/route.ts';
import { FLOW_LIST } from './flows.ts';

export function useImportCommands(): void {
  useCommands(
    FLOW_LIST.map(({ flow, command, icon }) => ({
      id: `import-${flow}`,
      title: command,
      group: 'Import',
      icon,
      run: () => navigate({ screen: 'import', flow }),
    })),
  );
}
