-- Corrections of type and domain are read from `changes`. A change of words is here because it outdates a vector.
create index changes_that_teach on changes (id) where before ?| array['type', 'domain', 'content'];

-- A message that the owner showed should have taken another route.
create table route_lessons (
    message_id bigint primary key references inbox (id) on delete cascade,
    route text not null
);

-- Each lesson's text as the local embedder sees it, so that a new process need not embed them all.
create table lesson_vectors (
    seq_id bigint unique references thoughts (seq_id) on delete cascade,
    message_id bigint unique references route_lessons (message_id) on delete cascade,
    digest text not null,
    vector text not null,
    check ((seq_id is null) <> (message_id is null))
);
comment on table lesson_vectors is 'derived';
