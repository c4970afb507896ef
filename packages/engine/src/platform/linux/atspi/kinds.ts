import type { AriaRole, ControlType } from '../../../../../protocol/src/index.js';

export interface Kind {
  type: ControlType;
  role: AriaRole;
}

export const KINDS = {
  window: { type: 'Window', role: 'window' },
  dialog: { type: 'Window', role: 'dialog' },
  tooltip: { type: 'ToolTip', role: 'tooltip' },
  pane: { type: 'Pane', role: 'generic' },
  group: { type: 'Group', role: 'group' },
  tab: { type: 'TabItem', role: 'tab' },
  tabPanel: { type: 'Pane', role: 'tabpanel' },
  menu: { type: 'Menu', role: 'menu' },
  menuItem: { type: 'MenuItem', role: 'menuitem' },
  menuCheckBox: { type: 'MenuItem', role: 'menuitemcheckbox' },
  menuRadio: { type: 'MenuItem', role: 'menuitemradio' },
  list: { type: 'List', role: 'listbox' },
  option: { type: 'ListItem', role: 'option' },
  tree: { type: 'Tree', role: 'tree' },
  treeItem: { type: 'TreeItem', role: 'treeitem' },
  grid: { type: 'DataGrid', role: 'grid' },
  row: { type: 'DataItem', role: 'row' },
  cell: { type: 'DataItem', role: 'cell' },
  columnHeader: { type: 'HeaderItem', role: 'columnheader' },
  text: { type: 'Text', role: 'text' },
} as const satisfies Record<string, Kind>;
