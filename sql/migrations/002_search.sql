create table public.passages (
    seq_id bigint not null references thoughts (seq_id) on delete cascade,
    model text not null,
    position integer not null,
    embedding halfvec not null,
    primary key (seq_id, model, position)
);
comment on table public.passages is 'derived';
create index passages_384 on passages using hnsw ((embedding::halfvec(384)) halfvec_cosine_ops)
    where vector_dims(embedding) = 384;
create index passages_1536 on passages using hnsw ((embedding::halfvec(1536)) halfvec_cosine_ops)
    where vector_dims(embedding) = 1536;

create table postings (
    term text not null,
    seq_id bigint not null references thoughts (seq_id) on delete cascade,
    primary key (term, seq_id)
);
comment on table postings is 'derived';
create index on postings (seq_id);

-- Thoughts whose words changed since they were indexed. A trigger fills it.
create table unindexed (
    seq_id bigint primary key references thoughts (seq_id) on delete cascade,
    has_keywords boolean not null default false
);
comment on table unindexed is 'derived';
insert into unindexed (seq_id) select seq_id from thoughts;
