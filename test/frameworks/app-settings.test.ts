import { checkLinks } from 'spangraph/testing';
import { test } from 'vitest';

test("Spring's placeholders name keys, and keys fill the fields of a properties class", () =>
  checkLinks(`
# file: src/main/resources/application.yml
shop:
  mail-host: a
  # ^ references Shop.java::Shop.mailHost
  url: \${shop.mail-host}
  # ^ references src/main/resources/application.yml::shop.mail-host
// file: Shop.java
@ConfigurationProperties(prefix = "shop")
class Shop {
  private String mailHost;
  @Value("\${shop.url:none}") String address;
  // ^ references src/main/resources/application.yml::shop.url
}
`));

test(".NET's options are filled from appsettings.json, and handed out by IOptions", () =>
  checkLinks(`
// file: appsettings.json
{ "Mail": {
  "host": "a" } }
  // ^ references a.cs::MailOptions.Host
// file: a.cs
using Ardalis.Specification;
using Microsoft.Extensions.Options;
class MailOptions { public const string Section = "Mail"; public string Host { get; set; } }
class Setup {
  async void Run(IOptions<MailOptions> options, IRepositoryBase<MailOptions> stored) {
    services.Configure<MailOptions>(configuration.GetSection(MailOptions.Section));
    Use(options.Value.Host, configuration["Mail:Host"]);
    // ^ references a.cs::MailOptions.Host
    // ^ references appsettings.json::Mail.host
    Use((await stored.GetByIdAsync(1)).Host);
    // ^ references a.cs::MailOptions.Host
  }
}
`));
