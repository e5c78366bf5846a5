package dev.basalt.engine.plan.source;

import dev.basalt.engine.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The folders and URL prefixes that a confined connection may reach. A local path is judged by where its links lead. */
public record Confinement(List<String> allowed) {
    /** A key is sent escaped, so its percent signs are only that. */
    private static final Pattern KEY_CLIMBS = Pattern.compile("(?s).*(/\\.\\.(/.*)?$|\\\\).*");

    /** What a server might take for a step to a parent. */
    private static final Pattern CLIMBS =
            Pattern.compile("(?is).*(/(\\.|%2e){2}([/?#;].*)?$|\\\\|%2f|%5c|%25|%(?![0-9a-f]{2})).*");

    /** The error names only what the user has written, and so tells nothing of what lies outside. */
    public void check(String written, String asked) {
        String path = Urls.canonical(written);
        boolean inside = Urls.isUrl(path)
                ? !(path.startsWith("s3:") ? KEY_CLIMBS : CLIMBS)
                                .matcher(Urls.withoutQuery(path))
                                .matches()
                        && allowed.stream()
                                .filter(Urls::isUrl)
                                .map(Urls::canonical)
                                .anyMatch(
                                        prefix -> (path + "/").startsWith(prefix.endsWith("/") ? prefix : prefix + "/"))
                : isInsideAFolder(path);
        if (!inside) {
            throw ErrorCode.PERMISSION.error("\"" + Urls.shown(asked)
                    + "\" reaches outside allowed_directories, and enable_external_access is off");
        }
    }

    private boolean isInsideAFolder(String path) {
        Optional<Path> real = resolve(path);
        return real.isPresent()
                && allowed.stream()
                        .filter(folder -> !Urls.isUrl(folder))
                        .flatMap(folder -> resolve(folder).stream())
                        .anyMatch(real.get()::startsWith);
    }

    /** Follows the links in the part that exists. Empty if one leads nowhere, or if the rest has a step to a parent. */
    private static Optional<Path> resolve(String name) {
        Path path = LocalPaths.of(name).toAbsolutePath();
        Path existing = path;
        while (existing.getParent() != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            if (existing.endsWith("..")) {
                return Optional.empty();
            }
            existing = existing.getParent();
        }
        try {
            Path real = existing.toRealPath();
            return Optional.of(
                    existing == path ? real : real.resolve(path.subpath(existing.getNameCount(), path.getNameCount())));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
