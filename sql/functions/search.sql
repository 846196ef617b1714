create function mark_unindexed() returns trigger language plpgsql security definer set search_path from current as $$
begin
    insert into unindexed (seq_id) values (new.seq_id) on conflict (seq_id) do update set has_keywords = false;
    return null;
end $$;

create trigger third_brain_unindexed after insert or update of content on thoughts
    for each row execute function mark_unindexed();

create function unindexed_thoughts(p_lacking_keywords boolean, p_limit integer) returns jsonb language sql stable as $$
    select thoughts_json(array(
        select seq_id from unindexed where not (p_lacking_keywords and has_keywords) order by seq_id limit p_limit
    ))
$$;

create function put_index(p_seq_id bigint, p_terms jsonb, p_model text, p_embedding halfvec)
returns void language sql as $$
    delete from postings where seq_id = p_seq_id;
    delete from passages where seq_id = p_seq_id;
    insert into postings select unnest(texts(p_terms)), p_seq_id;
    insert into passages select p_seq_id, p_model, 0, p_embedding where p_embedding is not null;
    update unindexed set has_keywords = true where seq_id = p_seq_id;
    delete from unindexed where seq_id = p_seq_id and p_embedding is not null
$$;

create function search_candidates(p_terms jsonb, p_model text, p_embedding halfvec, p_filter jsonb, p_limit integer)
returns jsonb language plpgsql stable as $$
declare
    found jsonb;
begin
    execute format($query$
        select coalesce(jsonb_agg(jsonb_build_object('thought', thought_json(t, l), 'similarity', similarity, 'terms', terms)), '[]')
        from (
            select l.seq_id, coalesce(1 - (p.embedding <=> $3), 0) as similarity,
                   (select count(*) from postings where seq_id = l.seq_id and term = any ($1)) as terms
            from labels l left join passages p on p.seq_id = l.seq_id and p.model = $2
            where %s
        ) scored join thoughts t using (seq_id) join labels l using (seq_id)
    $query$, filter_condition(p_filter)) into found using texts(p_terms), p_model, p_embedding;
    return found;
end $$;
