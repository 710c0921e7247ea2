export interface Row {
  measure: string;
  result: string;
  target: string;
  met: boolean;
}
