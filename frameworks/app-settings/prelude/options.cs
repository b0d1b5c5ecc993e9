// What the options of .NET hold.
namespace Microsoft.Extensions.Options {
  interface IOptions<T> { T Value; }
  interface IOptionsSnapshot<T> : IOptions<T> { T Get(string name); }
  interface IOptionsMonitor<T> { T CurrentValue; T Get(string name); }
}
