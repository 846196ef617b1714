-- One vector for each passage of each thought. Its HNSW indexes, one for each model, are made by index_vectors().
create table public.passages (
    seq_id bigint not null references thoughts (seq_id) on delete cascade,
    model text not null,
    position integer not null,
    embedding halfvec not null,
    primary key (seq_id, model, position)
);
comment on table public.passages is 'derived';
alter table public.passages alter embedding set storage main;

-- A thought's terms with their weights in hundredths, and what else ranking knows of its wording.
create table keywords (
    seq_id bigint primary key references thoughts (seq_id) on delete cascade,
    weights jsonb not null,
    traits jsonb not null
);
comment on table keywords is 'derived';

-- The same weights by term, in an order that lets a common term's best matches be read alone.
create table postings (
    term text collate "C" not null,
    weight smallint not null,
    seq_id bigint not null,
    primary key (term, weight, seq_id)
);
comment on table postings is 'derived';

-- What the index still lacks. A trigger fills it; the highest turn is served first.
create sequence index_turns;
create table unindexed (
    lacks text not null check (lacks in ('keywords', 'vectors')),
    seq_id bigint not null references thoughts (seq_id) on delete cascade,
    turn bigint not null default nextval('index_turns'),
    primary key (seq_id, lacks)
);
comment on table unindexed is 'derived';
create index on unindexed (lacks, turn);

-- So that a narrow filter is known to be one at once.
create index on labels (domain);
create index on labels (type);
create index on labels (target_date) where not date_is_default and target_date is not null;

do $$
declare
    own record;
begin
    -- The vectors of an adopted table are kept, and their model becomes this brain's.
    if exists (
        select from pg_attribute
        where attrelid = 'public.thoughts'::regclass and attname = 'embedding' and atttypid = 'vector'::regtype
    ) then
        alter table public.thoughts alter embedding drop not null;
        insert into public.passages
        select seq_id, 'openai/text-embedding-3-small', 0, l2_normalize(embedding)::halfvec
        from public.thoughts where vector_dims(embedding) = 1536 and vector_norm(embedding) > 0;
        if found then
            insert into state values ('embedder', '{"provider": "openrouter", "model": "openai/text-embedding-3-small"}');
        end if;
    end if;

    -- Its own query_thoughts would miss every new thought, so it makes way for ours.
    for own in
        select oid::regprocedure as signature from pg_proc
        where pronamespace = 'public'::regnamespace and proname = 'query_thoughts' and pronargs - pronargdefaults <= 2
          and prosrc not like '%nearest_thoughts%'
    loop
        execute format('alter function %s rename to query_thoughts_before_adoption', own.signature);
    end loop;
end $$;

insert into unindexed (lacks, seq_id)
select lacks, seq_id from thoughts t, unnest(array['keywords', 'vectors']) lacks
where lacks = 'keywords' or not exists (select from passages where seq_id = t.seq_id)
order by seq_id;
