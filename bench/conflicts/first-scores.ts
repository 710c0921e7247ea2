export interface Score {
  caught: number;
  conflicts: number;
  falseAlarms: number;
  nearMisses: number;
}

/**
 * What each batch scored the one time it was run before the rules were tuned on it. These are records, which cannot be
 * measured again. The other files of `pairs/` have none. To get a new figure, write a new batch and enter it here first.
 */
export const FIRST_SCORES: Record<string, Score> = {
  'batch-3': { caught: 48, conflicts: 95, falseAlarms: 6, nearMisses: 68 },
  'batch-4': { caught: 29, conflicts: 86, falseAlarms: 2, nearMisses: 66 },
  'batch-5': { caught: 49, conflicts: 95, falseAlarms: 8, nearMisses: 73 },
  'batch-6': { caught: 53, conflicts: 83, falseAlarms: 2, nearMisses: 59 },
  'batch-7': { caught: 50, conflicts: 80, falseAlarms: 3, nearMisses: 55 },
  'batch-8': { caught: 46, conflicts: 81, falseAlarms: 7, nearMisses: 60 },
  'batch-9': { caught: 57, conflicts: 83, falseAlarms: 7, nearMisses: 59 },
  'batch-10': { caught: 53, conflicts: 71, falseAlarms: 5, nearMisses: 68 },
  'batch-11': { caught: 55, conflicts: 68, falseAlarms: 4, nearMisses: 65 },
  'batch-12': { caught: 47, conflicts: 68, falseAlarms: 2, nearMisses: 65 },
  'blind-1': { caught: 76, conflicts: 100, falseAlarms: 2, nearMisses: 100 },
  'batch-13': { caught: 36, conflicts: 48, falseAlarms: 9, nearMisses: 67 },
  'batch-14': { caught: 0, conflicts: 0, falseAlarms: 16, nearMisses: 100 },
  'blind-2': { caught: 54, conflicts: 100, falseAlarms: 8, nearMisses: 100 },
  'blind-3': { caught: 44, conflicts: 100, falseAlarms: 7, nearMisses: 100 },
  'blind-5': { caught: 49, conflicts: 100, falseAlarms: 7, nearMisses: 100 },
  'blind-4': { caught: 20, conflicts: 100, falseAlarms: 8, nearMisses: 100 },
  'blind-7': { caught: 55, conflicts: 100, falseAlarms: 9, nearMisses: 100 },
  'blind-8': { caught: 12, conflicts: 100, falseAlarms: 7, nearMisses: 100 },
  'blind-9': { caught: 56, conflicts: 100, falseAlarms: 9, nearMisses: 100 },
  'blind-10': { caught: 15, conflicts: 100, falseAlarms: 3, nearMisses: 100 },
  'blind-11': { caught: 44, conflicts: 100, falseAlarms: 7, nearMisses: 100 },
  'blind-12': { caught: 13, conflicts: 100, falseAlarms: 3, nearMisses: 100 },
  'blind-15': { caught: 52, conflicts: 100, falseAlarms: 5, nearMisses: 100 },
  'blind-16': { caught: 46, conflicts: 100, falseAlarms: 9, nearMisses: 100 },
  'blind-17': { caught: 60, conflicts: 100, falseAlarms: 2, nearMisses: 100 },
  'blind-18': { caught: 55, conflicts: 100, falseAlarms: 8, nearMisses: 100 },
  'blind-21': { caught: 67, conflicts: 100, falseAlarms: 10, nearMisses: 100 },
  'blind-22': { caught: 52, conflicts: 100, falseAlarms: 9, nearMisses: 100 },
};

/**
 * Nothing is tuned on or fitted to these, so they measure unseen text each time. Do not read them.
 * The author of a reworded batch was told to reuse no sentence pattern of its first, as for batches 4, 8, 10 and 12.
 */
export const HELD_OUT = {
  ordinary: ['blind-13', 'blind-19', 'blind-20', 'blind-23', 'blind-24'],
  reworded: ['blind-6', 'blind-14'],
};

export const isHeldOut = ({ name }: { name: string }) => Object.values(HELD_OUT).flat().includes(name);
