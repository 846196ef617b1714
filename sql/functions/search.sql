-- How many thoughts hold each of these terms. Past the cap a term is simply common.
create function term_counts(p_terms jsonb, p_cap bigint) returns jsonb language plpgsql stable as $$
begin
    return (
        select coalesce(jsonb_object_agg(wanted, holders), '{}')
        from jsonb_array_elements_text(p_terms) wanted,
            lateral (select count(*) as holders from (select from postings where term = wanted limit p_cap) held) counted
        where holders > 0
    );
end $$;

create function terms_like(p_terms jsonb, p_prefix text) returns jsonb language plpgsql stable as $$
declare
    following text := (select term from postings where term >= p_prefix order by term limit 1);
begin
    return term_counts(p_terms || case when starts_with(following, p_prefix) then to_jsonb(following) else '[]' end, 1000);
end $$;

-- All that a search must know before it starts.
create function survey_index(p_terms jsonb, p_backlog_cap integer) returns jsonb language plpgsql stable as $$
declare
    size bigint := (select reltuples from pg_class where oid = 'keywords'::regclass);
begin
    if size < 1000 then
        size := (select count(*) from keywords);
    end if;
    return jsonb_build_object(
        'embedder', get_state('embedder'),
        'dimensions', dimensions_of(current_model()),
        'size', size,
        'counts', term_counts(p_terms, greatest(size / 50, 2000)),
        'lacking_keywords', count_unindexed('keywords', p_backlog_cap),
        'lacking_vectors', count_unindexed('vectors', p_backlog_cap)
    );
end $$;

-- Whether a search has no filter of the owner's, so that nearly every thought passes.
create function is_unfiltered(condition text) returns boolean language plpgsql stable as $$
begin
    return condition = filter_condition('{"statuses": ["New", "Review", "Done"]}');
end $$;

-- The thoughts that meet a condition if they are few enough to compare one by one, else null.
create function few_matches(condition text) returns bigint[] language plpgsql stable set enable_seqscan = on as $$
declare
    matches bigint[];
begin
    if is_unfiltered(condition) and (select reltuples > 5000 from pg_class where oid = 'labels'::regclass) then
        return null;
    end if;
    execute format('select array(select seq_id from labels l where %s limit 1501)', condition) into matches;
    return case when cardinality(matches) <= 1500 then matches end;
end $$;

-- An index may stop before it reaches what a filter allows. Whenever it yields too little, every match is compared.
create function nearest_thoughts(model_name text, target halfvec, condition text, wanted integer)
returns bigint[] language plpgsql set enable_seqscan = off as $$
declare
    few bigint[];
    nearest bigint[];
    passages_read integer;
begin
    if vector_dims(target) = dimensions_of(model_name) is not true then
        return '{}';
    end if;
    few := few_matches(condition);
    if few is null then
        perform set_config('hnsw.iterative_scan', 'relaxed_order', true),
                set_config('hnsw.max_scan_tuples', '2000', true), set_config('hnsw.ef_search', '36', true);
        foreach passages_read in array array[wanted, wanted * 10] loop  -- one long thought may own all of the first lot
            execute format($query$
                select array_agg(seq_id order by distance), sum(passages) from (
                    select seq_id, min(distance) as distance, count(*) as passages from (
                        select seq_id, embedding::halfvec(%1$s) <#> $1 as distance from passages p
                        where model = %2$L and vector_dims(embedding) = %1$s
                          and (select %3$s from labels l where l.seq_id = p.seq_id)
                        order by distance limit %4$s
                    ) near group by seq_id
                ) thoughts
            $query$, vector_dims(target), model_name, condition, passages_read) into nearest, passages_read using target;
            if cardinality(nearest) * 2 >= wanted then
                return nearest[:wanted];
            end if;
            exit when coalesce(passages_read, 0) < wanted;
        end loop;
        execute format('select array(select seq_id from labels l where %s)', condition) into few;
    end if;
    return array(
        select seq_id from passages where seq_id = any (few) and model = model_name
        group by seq_id order by min(embedding <#> target), seq_id desc limit wanted
    );
end $$;

-- BM25. `p_terms` is [{term, rarity, most}]. Only a term's `most` best postings are read, unless that yields too little.
create function best_worded_thoughts(p_terms jsonb, p_filter jsonb, p_limit integer)
returns bigint[] language plpgsql stable set enable_seqscan = off as $$
declare
    condition text := filter_condition(p_filter);
    few bigint[] := few_matches(condition);
    sorted integer := case when is_unfiltered(condition) then 4 * p_limit end;  -- a few are quicker to sort than all
    best bigint[];
    reads_all boolean;
begin
    if few = '{}' then
        return few;
    end if;
    foreach reads_all in array array[few is not null, true] loop
        execute format($query$
            select array(
                select seq_id from (
                    select seq_id from jsonb_to_recordset($1) t (term text, rarity real, most integer), lateral (
                        select seq_id, weight from postings where term = t.term
                        order by weight desc, seq_id desc limit case when not $2 then t.most end
                    ) p
                    where $3 is null or seq_id = any ($3)
                    group by seq_id order by sum(weight * rarity) desc, seq_id desc
                    limit case when not $2 then $5 end offset 0
                ) ranked
                where (select %s from labels l where l.seq_id = ranked.seq_id) limit $4
            )
        $query$, condition) into best using p_terms, reads_all, few, p_limit, sorted;
        exit when reads_all or cardinality(best) * 2 >= p_limit;
    end loop;
    return best;
end $$;

create function thread_neighbours(seq_ids bigint[], condition text) returns bigint[] language plpgsql stable as $$
declare
    neighbours bigint[] := array(
        select distinct near.seq_id from labels own, lateral (
            select seq_id from labels
            where seq_id between own.seq_id - 1 and own.seq_id + 2
              and thread = own.thread and source is not distinct from own.source offset 0
        ) near
        where own.seq_id = any (seq_ids) and own.thread is not null
    );
begin
    if neighbours <> '{}' then
        execute format(
            'select array(select n from unnest($1) n where (select %s from labels l where l.seq_id = n))', condition
        ) into neighbours using neighbours;
    end if;
    return neighbours;
end $$;

-- The best by meaning, those given as best by words, and the neighbours of the first few, with what ranking needs of each.
create function search_candidates(
    p_terms jsonb, p_by_words jsonb, p_model text, p_vector text, p_filter jsonb, p_limit integer, p_lenders integer
) returns json language plpgsql set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
declare
    condition text := filter_condition(p_filter);
    target halfvec := unit_vector(p_vector);
    terms text[] := texts(p_terms);
    by_meaning bigint[] := nearest_thoughts(p_model, target, condition, p_limit);
    by_words bigint[] := numbers(p_by_words);
    neighbours bigint[] := thread_neighbours(by_meaning[:p_lenders] || by_words[:p_lenders], condition);
    candidates bigint[] := by_meaning || by_words || neighbours;
begin
    return (
        select coalesce(json_agg(json_build_array(
            l.seq_id, coalesce(p.cosine, 0), p.position,
            array(select coalesce((k.weights -> term)::integer, 0) from unnest(terms) term), k.traits,
            coalesce(l.source, '') || '/' || l.thread, l.status, date_part('epoch', l.created_at),
            case when not l.date_is_default then l.target_date end
        )), '[]')
        from labels l
        left join lateral (select weights, traits from keywords where seq_id = l.seq_id offset 0) k on true
        left join lateral (
            select -(embedding <#> target) as cosine, position from passages
            where seq_id = l.seq_id and model = p_model and target is not null order by 1 desc limit 1
        ) p on true
        where l.seq_id = any (candidates)
    );
end $$;

-- Finished exchanges that hold the most of these fragments, latest first. Folded as far as SQL can.
create function exchanges_mentioning(p_fragments jsonb, p_since timestamptz, p_until timestamptz, p_limit integer)
returns jsonb language sql stable as $$
    with folded as materialized (
        select id, sent_at, case when length(written) = octet_length(written) then lower(written)
            else normalize(regexp_replace(lower(normalize(written, nfkd)), '[\u0300-\u036f]', '', 'g'), nfc) end as words
        from inbox, concat_ws(' ', said, reply ->> 'text') written
        where state = 'finished' and said <> '' and sent_at >= coalesce(p_since, '-infinity') and sent_at <= p_until
    ), best as (
        select id from folded, lateral (
            select count(*) as held from jsonb_array_elements_text(p_fragments) fragment where strpos(words, fragment) > 0
        ) counted
        where held > 0 or p_fragments = '[]' order by held desc, sent_at desc, id desc limit p_limit
    )
    select coalesce(jsonb_agg(m order by sent_at desc, id desc), '[]') from inbox m where id in (select id from best)
$$;
