-- Voice notes, photos and documents. A thought names its files in metadata -> 'files'.
create table media (
    id text primary key,
    name text not null,
    mime_type text not null,
    size bigint not null
);

-- In chunks, so that each call stays well inside the limits of Supabase's API.
create table media_chunks (
    media_id text not null references media on delete cascade,
    position integer not null,
    data bytea not null,
    primary key (media_id, position)
);

-- A message keeps its files even when it made no thought.
create table message_media (
    message_id bigint not null references inbox on delete cascade,
    media_id text not null references media on delete cascade,
    primary key (message_id, media_id)
);
create index on message_media (media_id);

create index third_brain_thoughts_by_file on thoughts using gin ((metadata -> 'files') jsonb_path_ops)
    where metadata ? 'files';
