package org.rankfit.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * A headless browser for the tests of one class: the program that RANKFIT_CHROMIUM names, or else one on the path, with
 * the path's chromedriver. A test fails if its page logs anything, such as an error or a refused request.
 */
final class Chromium implements AfterEachCallback, AfterAllCallback {

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private ChromeDriverService service;
    private RemoteWebDriver driver;

    /** Opens a page, and waits until its charts are drawn. Skips the test if there is no browser. */
    void open(Path page) {
        if (driver == null) {
            start();
        }
        driver.get(page.toUri().toString());
        find("body:not(:has([data-kind]:not([data-drawn])))");
        assertThat(script("return performance.getEntriesByType('resource').map(each => each.name).join()"))
                .as("requests")
                .isEqualTo("");
    }

    /** Waits for an element. */
    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    WebElement findLink(String text) {
        return driver.findElement(By.linkText(text));
    }

    List<String> texts(String selector) {
        Object texts =
                script("return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)", selector);
        return ((List<?>) texts).stream().map(String::valueOf).toList();
    }

    /** Waits until an element's text starts so, and returns all of it. */
    String awaitText(String selector, String start) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        String text;
        do {
            text = texts(selector).get(0);
        } while (!text.startsWith(start) && System.nanoTime() < deadline);
        assertThat(text).startsWith(start);
        return text;
    }

    /** Returns the share of a canvas's pixels that pass a test in JavaScript of r, g, b, and x and y from 0 to 1. */
    double shareOfPixels(String canvas, String test) {
        return ((Number) script("""
                const { width, height } = arguments[0];
                const { data } = arguments[0].getContext("2d").getImageData(0, 0, width, height);
                let count = 0;
                for (let i = 0; i < width * height; i++) {
                  const [r, g, b, opacity] = data.subarray(4 * i, 4 * i + 4);
                  const [x, y] = [(i %% width) / width, i / width / height];
                  if (opacity > 0 && (%s)) count++;
                }
                return count / width / height;
                """.formatted(test), find(canvas))).doubleValue();
    }

    Object script(String code, Object... arguments) {
        return driver.executeScript(code, arguments);
    }

    Actions hands() {
        return new Actions(driver, Duration.ZERO);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (driver != null) {
            // Reading pixels back earns a hint on speed, which is the test's doing.
            assertThat(driver.manage().logs().get(LogType.BROWSER))
                    .filteredOn(entry -> !entry.getMessage().contains("willReadFrequently"))
                    .isEmpty();
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (driver != null) {
            driver.quit();
        }
        if (service != null) {
            service.stop();
        }
    }

    private void start() {
        String named = System.getenv("RANKFIT_CHROMIUM");
        Optional<File> browser =
                named != null ? program(named) : program("chromium", "chromium-browser", "google-chrome");
        Optional<File> chromedriver = program("chromedriver");
        if (browser.isEmpty() || chromedriver.isEmpty()) {
            String advice = "No page is opened in a browser: install Chromium and its chromedriver.";
            assertThat(named).as(advice).isNull();
            System.err.println(advice);
            Assumptions.abort(advice);
        }
        ChromeOptions options = new ChromeOptions()
                .setBinary(browser.orElseThrow())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1200,1000");
        options.setImplicitWaitTimeout(PATIENCE);
        // Chromium will not start its sandbox as root.
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        // Selenium would download a driver that it is not given.
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow())
                .build();
        try {
            service.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        driver = new RemoteWebDriver(service.getUrl(), options, false);
    }

    private static Optional<File> program(String... names) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(names)
                        .map(name -> Path.of(folder).resolve(name).toFile()))
                .filter(File::canExecute)
                .findFirst();
    }
}
