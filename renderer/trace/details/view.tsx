import { create } from 'zustand';
import { Switch } from '../../ui/Toggles.tsx';

interface DetailsView {
  modelTab: 'usage' | 'request' | 'changes' | 'response';
  asJson: boolean;
}

/** How steps are read. It lasts from one step to the next, so that the arrow keys compare like with like. */
export const useDetailsView = create<DetailsView>(() => ({ modelTab: 'usage', asJson: false }));

export function JsonSwitch() {
  const asJson = useDetailsView((view) => view.asJson);
  return (
    <Switch
      label="JSON"
      className="shrink-0 gap-1.5 text-xs text-muted"
      checked={asJson}
      onChange={(on) => useDetailsView.setState({ asJson: on })}
    />
  );
}
