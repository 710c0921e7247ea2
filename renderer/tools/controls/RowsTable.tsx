interface RowsTableProps {
  label: string;
  columns: string[];
  rows: string[][];
}

export function RowsTable({ label, columns, rows }: RowsTableProps) {
  return (
    <div tabIndex={0} role="region" aria-label={label} className="overflow-x-auto rounded-lg border bg-surface">
      <table className="data-table text-xs whitespace-nowrap">
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} title={cell} className="max-w-56 truncate">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
