CREATE TABLE events (
    id VARCHAR PRIMARY KEY,
    happened TIMESTAMPTZ NOT NULL,
    kind VARCHAR NOT NULL,
    amount DECIMAL(12, 2) NOT NULL CHECK (amount >= 0)
);
