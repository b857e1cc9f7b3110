export function mount() {
  return () => {};
}
