package dev.basalt.format.storage;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.format.storage.local.Glob;
import dev.basalt.format.storage.local.LocalStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A storage that reaches only into some folders. A local path is judged by where its links lead. A pattern's fixed start is
 * judged before anything is listed, and then each file that it matches.
 */
record ConfinedStorage(Storage whole, List<String> allowed) implements Storage {
    /** A key is sent escaped, so its percent signs are only that. */
    private static final Pattern KEY_CLIMBS = Pattern.compile("(?s).*(/\\.\\.(/.*)?$|\\\\).*");

    /** What a server might take for a step to a parent. */
    private static final Pattern CLIMBS =
            Pattern.compile("(?is).*(/(\\.|%2e){2}([/?#;].*)?$|\\\\|%2f|%5c|%25|%(?![0-9a-f]{2})).*");

    @Override
    public List<StoredFile> list(String pattern) {
        checkPattern(pattern);
        return checked(whole.list(pattern), pattern);
    }

    @Override
    public Optional<List<StoredFile>> listFolder(String path) {
        checkPattern(path);
        return whole.listFolder(path).map(files -> checked(files, path));
    }

    @Override
    public boolean exists(String path) {
        check(path, path);
        return whole.exists(path);
    }

    @Override
    public Input open(StoredFile file) {
        check(file.location(), file.name());
        return whole.open(file);
    }

    @Override
    public Output create(String path) {
        check(path, path);
        return whole.create(path);
    }

    @Override
    public Folder createFolder(String path) {
        check(path, path);
        return whole.createFolder(path);
    }

    private List<StoredFile> checked(List<StoredFile> files, String asked) {
        files.forEach(file -> check(file.location(), asked));
        return files;
    }

    private void checkPattern(String pattern) {
        check(pattern, pattern);
        if (!Urls.isUrl(pattern) && Glob.isPattern(pattern)) {
            String fixed = pattern.replaceFirst("(?s)[^/]*[*?\\[].*", "");
            check(fixed.isEmpty() ? "." : fixed, pattern);
        }
    }

    /** The error names only what the user has written, and so tells nothing of what lies outside. */
    private void check(String written, String asked) {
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
        Path path = LocalStorage.path(name).toAbsolutePath();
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
