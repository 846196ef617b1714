-- What each imported record was when last read, as digests only. A row outlives its thought,
-- so that what was deleted for good does not come back with the next import.
create table imported (
    key uuid primary key,
    alias uuid,
    likeness uuid,
    seq_id bigint references thoughts (seq_id) on delete set null,
    marks jsonb not null,
    edited_at timestamptz
);
create index on imported (alias) where alias is not null;
create index on imported (likeness) where likeness is not null;
create index on imported (seq_id);

-- Columns of an adopted `thoughts` table that a restore found no place for.
create table kept_columns (
    seq_id bigint primary key references thoughts (seq_id) on delete cascade,
    columns jsonb not null
);

-- Rows of a restore under way that refer to a row that is not there yet.
create table restore_strays (
    table_name text not null,
    line text not null
);
comment on table restore_strays is 'derived';
