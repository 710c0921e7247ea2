import { z } from 'zod';

const MENUS = ['File', 'Edit', 'Go', 'View', 'Help'] as const;

export const menuItemSchema = z.object({
  id: z.string(),
  title: z.string(),
  menu: z.enum(MENUS),
  shortcut: z.string().optional(),
  enabled: z.boolean(),
});

export type MenuItem = z.infer<typeof menuItemSchema>;
