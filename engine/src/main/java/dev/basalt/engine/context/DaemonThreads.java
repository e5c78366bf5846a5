package dev.basalt.engine.context;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.ThreadFactory;

/**
 * Makes daemon threads that take nothing over from the caller that happens to start them. Such a thread can outlive the
 * caller's application, and so must hold neither its thread locals nor its class loader.
 *
 * @param stackBytes 0 for the JVM's default
 */
public record DaemonThreads(String name, long stackBytes) implements ThreadFactory {
    public DaemonThreads(String name) {
        this(name, 0);
    }

    @Override
    @SuppressWarnings("removal")
    public Thread newThread(Runnable work) {
        // On Java 21, a thread keeps the class loaders of all frames above it but for this call.
        Thread thread = AccessController.doPrivileged((PrivilegedAction<Thread>) () -> Thread.ofPlatform()
                .daemon()
                .name(name)
                .stackSize(stackBytes)
                .inheritInheritableThreadLocals(false)
                .unstarted(work));
        thread.setContextClassLoader(DaemonThreads.class.getClassLoader());
        return thread;
    }
}
