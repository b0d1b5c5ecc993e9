declare module 'styled-components @emotion/styled @mui/material @mui/material/styles @mui/system' {
  // The result is the component, and also takes the props that its styles read.
  interface Styled<C> {
    <P>(...styles: unknown[]): C & ((props: P) => unknown);
    attrs(attributes: unknown): Styled<C>;
    withConfig(config: unknown): Styled<C>;
  }
  function styled<C>(component: C, options?: unknown): Styled<C>;
  function __default<C>(component: C, options?: unknown): Styled<C>;
  function withTheme<C>(component: C): C;
}
