import { create } from 'zustand';

export const useTrustDialog = create(() => false);

export const openTrustDialog = () => useTrustDialog.setState(true, true);
