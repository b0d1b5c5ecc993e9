declare module '@tanstack/react-query react-query' {
  type Fetcher<T> = (context: unknown) => T | Promise<T>;
  type QueryOptions<T, R> = { queryFn: Fetcher<T>; select: (data: T) => R };
  interface UseQueryResult<T> {
    data: T;
  }
  function useQuery<T, E, R = T>(options: QueryOptions<T, R>): UseQueryResult<R>;
  function useQuery<T>(key: unknown, fetch: Fetcher<T>, options?: unknown): UseQueryResult<T>;
  function useSuspenseQuery<T, E, R = T>(options: QueryOptions<T, R>): UseQueryResult<R>;
  function useInfiniteQuery<T, E, R = { pages: T[] }>(options: {
    queryFn: Fetcher<T>;
    select: (data: { pages: T[] }) => R;
  }): UseQueryResult<R>;
  function queryOptions<T, E, R, K, O>(options: O): O;

  interface UseMutationResult<T, E, V, C, F> {
    data: T;
    mutate: F;
    mutateAsync: F;
  }
  type Mutation<T, V, F> = F & ((variables: V) => T | Promise<T>);
  function useMutation<T, E, V, C, F>(options: { mutationFn: Mutation<T, V, F> }): UseMutationResult<T, E, V, C, F>;
  function useMutation<T, E, V, C, F>(run: Mutation<T, V, F>, options?: unknown): UseMutationResult<T, E, V, C, F>;

  class QueryClient {
    getQueryData<T>(key: unknown): T;
    setQueryData<T>(key: unknown, next: T | ((previous: T) => T), options?: unknown): T;
    fetchQuery<T>(options: { queryFn: Fetcher<T> }): Promise<T>;
    ensureQueryData<T>(options: { queryFn: Fetcher<T> }): Promise<T>;
  }
  function useQueryClient(): QueryClient;
}
