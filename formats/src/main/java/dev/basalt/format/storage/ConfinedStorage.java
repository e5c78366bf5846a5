package dev.basalt.format.storage;

import dev.basalt.engine.plan.source.Confinement;
import dev.basalt.engine.plan.source.Urls;
import dev.basalt.format.storage.local.Glob;
import java.util.List;
import java.util.Optional;

/**
 * A storage that reaches only into some folders.  A pattern's fixed start is
 * judged before anything is listed, and then each file that it matches.
 */
record ConfinedStorage(Storage whole, Confinement confinement) implements Storage {
    @Override
    public List<StoredFile> list(String pattern) {
        checkPattern(pattern);
        return checked(whole.list(pattern), pattern);
    }

    @Override
    public List<StoredFile> matching(String pattern) {
        checkPattern(pattern);
        return checked(whole.matching(pattern), pattern);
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
    public Optional<StoredFile> find(String path) {
        check(path, path);
        return whole.find(path);
    }

    @Override
    public StoredFile immutable(String path, long size) {
        check(path, path);
        return whole.immutable(path, size);
    }

    @Override
    public Children children(String folder, String after) {
        check(folder, folder);
        Children all = whole.children(folder, after);
        checked(all.files(), folder);
        return all;
    }

    @Override
    public Output createNew(String path) {
        check(path, path);
        return whole.createNew(path);
    }

    @Override
    public void delete(String path) {
        check(path, path);
        whole.delete(path);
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

    private void check(String written, String asked) {
        confinement.check(written, asked);
    }
}
