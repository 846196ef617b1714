create function current_model() returns text language sql stable as $$
    select value ->> 'model' from state where name = 'embedder'
$$;

-- Null while the model has no vectors. A server can change what a name means; such vectors are never mixed in.
create function dimensions_of(model_name text) returns integer language plpgsql stable as $$
begin
    return (select vector_dims(embedding) from passages where model = model_name order by seq_id desc limit 1);
end $$;

-- Vectors travel as whole numbers, which are shorter and far quicker to write and read.
create function unit_vector(written text) returns halfvec language sql immutable as $$
    select l2_normalize(written::halfvec)
$$;

-- Index entries name the words they were made from, so that none is stored for a thought edited meanwhile.
create function fingerprint(content text) returns text language sql stable as $$
    select encode(sha256(convert_to(coalesce(content, ''), 'UTF8')), 'hex')
$$;

-- Security definer, so that a program that may write an adopted table still can.
create function mark_unindexed() returns trigger language plpgsql security definer set search_path from current as $$
declare
    lacking text[] := array['keywords', 'vectors'];
begin
    if tg_op = 'UPDATE' then
        if new.content is distinct from old.content then
            delete from passages where seq_id = new.seq_id;
        elsif (new.metadata -> 'topics', new.metadata -> 'remarks')
            is distinct from (old.metadata -> 'topics', old.metadata -> 'remarks') then
            lacking := array['keywords'];
        else
            return null;
        end if;
    end if;
    insert into unindexed (lacks, seq_id) select unnest(lacking), new.seq_id
    on conflict (seq_id, lacks) do update set turn = excluded.turn;
    return null;
end $$;

create trigger third_brain_unindexed after insert or update on thoughts
    for each row execute function mark_unindexed();

create function forget_postings() returns trigger language plpgsql security definer set search_path from current as $$
declare
    posting record;
begin
    for posting in select * from jsonb_each_text(old.weights) loop
        delete from postings where term = posting.key and weight = posting.value::smallint and seq_id = old.seq_id;
    end loop;
    return null;
end $$;

create trigger forget_postings after delete on keywords for each row execute function forget_postings();

-- What a thought is found by besides its content: its topics, and what was said of it when it was done.
create function other_words(topics text[], metadata jsonb) returns text[] language sql stable as $$
    select case jsonb_typeof(metadata -> 'remarks') when 'array' then topics || texts(metadata -> 'remarks') else topics end
$$;

-- The first of these thoughts, up to about so many bytes of content.
create function wordings(seq_ids bigint[], most_bytes integer) returns jsonb language plpgsql stable as $$
begin
    return (
        select coalesce(jsonb_agg(jsonb_build_array(seq_id, coalesce(content, ''), topics) order by place), '[]')
        from (
            select seq_id, place, content, other_words(topics, metadata) as topics,
                   sum(octet_length(content)) over (order by place) - coalesce(octet_length(content), 0) as before
            from unnest(seq_ids) with ordinality wanted (seq_id, place)
            join thoughts using (seq_id) join labels using (seq_id)
        ) sized
        where coalesce(before, 0) < most_bytes
    );
end $$;

-- Latest change first. Those handed out go to the back, so that two processes share the work and none is lost.
create function take_unindexed(p_lacks text, p_limit integer, p_bytes integer)
returns jsonb language plpgsql set enable_seqscan = off as $$
declare
    taken jsonb := wordings(array(
        select seq_id from unindexed where lacks = p_lacks order by turn desc limit p_limit for update skip locked
    ), p_bytes);
begin
    update unindexed set turn = -nextval('index_turns')
    where lacks = p_lacks and seq_id = any (array(select (wording ->> 0)::bigint from jsonb_array_elements(taken) wording));
    return taken;
end $$;

create function count_unindexed(p_lacks text, p_at_most integer default null) returns bigint language plpgsql stable as $$
begin
    return (select count(*) from (select from unindexed where lacks = p_lacks order by turn limit p_at_most) waiting);
end $$;

-- Those entries whose thoughts still read as they did, which then stay so until the commit.
-- In number order, so that two writers of the same thoughts cannot deadlock.
create function still_true(entries jsonb) returns setof jsonb language plpgsql as $$
begin
    return query
    select entry from jsonb_array_elements(entries) entry, lateral (
        select content from thoughts where seq_id = (entry ->> 'seq_id')::bigint for share skip locked
    ) t
    where fingerprint(t.content) = entry ->> 'fingerprint'
    order by (entry ->> 'seq_id')::bigint;
end $$;

-- This and put_vectors return how many thoughts they indexed. Scans are off because an import would
-- otherwise keep the plans that were made while the tables were small.
create function put_keywords(p_entries jsonb) returns integer language plpgsql set enable_seqscan = off as $$
declare
    entry jsonb;
    number bigint;
    indexed integer := 0;
begin
    for entry in select still_true(p_entries) loop
        number := entry ->> 'seq_id';
        continue when entry -> 'topics' <> (
            select to_jsonb(other_words(topics, metadata)) from labels join thoughts using (seq_id) where seq_id = number
        );
        delete from unindexed where seq_id = number and lacks = 'keywords';
        continue when not found;
        delete from keywords where seq_id = number;
        insert into keywords values (number, entry -> 'weights', entry -> 'traits');
        insert into postings select key, value::smallint, number from jsonb_each_text(entry -> 'weights');
        indexed := indexed + 1;
    end loop;
    return indexed;
end $$;

create function put_vectors(p_model text, p_entries jsonb, p_is_bulk boolean)
returns integer language plpgsql set enable_seqscan = off as $$
declare
    entry jsonb;
    indexed integer := 0;
    is_current boolean;
begin
    -- Only bulk work waits while an index is being built. Other vectors stay marked as lacking.
    begin
        execute 'lock table passages in row exclusive mode' || case when p_is_bulk then '' else ' nowait' end;
    exception when lock_not_available then
        return 0;
    end;
    is_current := p_model = current_model();
    if not is_current and p_model is distinct from get_state('next_embedder') ->> 'model'
        or dimensions_of(p_model) <> vector_dims((p_entries #>> '{0,vectors,0}')::halfvec)
    then
        return 0;
    end if;
    for entry in select still_true(p_entries) loop
        insert into passages
        select (entry ->> 'seq_id')::bigint, p_model, place - 1, unit_vector(written)
        from jsonb_array_elements_text(entry -> 'vectors') with ordinality given (written, place)
        on conflict do nothing;
        delete from unindexed where is_current and seq_id = (entry ->> 'seq_id')::bigint and lacks = 'vectors';
        indexed := indexed + 1;
    end loop;
    if not (p_is_bulk and can_build_at_leisure()) and to_regclass(vector_index_name(p_model)) is null then
        perform index_vectors(p_model, p_only_if_quick => true);
    end if;
    return indexed;
end $$;

create function thought_vectors(p_model text, p_filter jsonb, p_after bigint, p_limit integer)
returns jsonb language plpgsql stable as $$
declare
    page jsonb;
begin
    execute format($query$
        select coalesce(jsonb_agg(jsonb_build_array(seq_id, encode(halfvec_send(mean), 'base64')) order by seq_id), '[]')
        from (
            select l.seq_id, mean
            from labels l, lateral (select avg(embedding) as mean from passages where seq_id = l.seq_id and model = $1) p
            where l.seq_id > $2 and mean is not null and %s order by l.seq_id limit $3
        ) means
    $query$, filter_condition(p_filter)) into page using p_model, p_after, p_limit;
    return page;
end $$;
