package dev.bf.playground;

import dev.bf.chain.Tools;
import dev.bf.testkit.Requirements;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Starts headless browsers that can reach no other host, so a page that needed one would fail. */
final class Browsers {
  private Browsers() {}

  static RemoteWebDriver chromium(Path downloads) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(tool("chromium"))
            .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run")
            .addArguments("--disable-background-networking", "--disable-component-update")
            .addArguments("--disable-sync", "--disable-dev-shm-usage", "--window-size=1280,800")
            .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setExperimentalOption(
        "prefs", Map.of("download.default_directory", downloads.toString()));
    ChromeDriverService driver =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(tool("chromedriver"))
            .withTimeout(Page.PATIENCE)
            .build();
    return new ChromeDriver(driver, options);
  }

  static RemoteWebDriver firefox(Path downloads, Map<String, Object> preferences) {
    FirefoxOptions options =
        new FirefoxOptions()
            .setBinary(tool(Tools.isInstalled("firefox") ? "firefox" : "firefox-esr").toPath())
            .addArguments("--headless", "--width=1280", "--height=800")
            .addPreference("network.dns.disabled", true)
            .addPreference("network.proxy.type", 0)
            .addPreference("browser.download.folderList", 2)
            .addPreference("browser.download.alwaysOpenPanel", false)
            .addPreference("browser.download.dir", downloads.toString());
    preferences.forEach(options::addPreference);
    GeckoDriverService driver =
        new GeckoDriverService.Builder()
            .usingDriverExecutable(tool("geckodriver"))
            .withTimeout(Page.PATIENCE)
            .build();
    return new FirefoxDriver(driver, options);
  }

  private static File tool(String name) {
    Requirements.tool(name);
    return Tools.find(name).orElseThrow();
  }
}
