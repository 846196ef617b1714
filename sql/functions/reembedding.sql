create function count_without_vectors(p_model text) returns bigint language sql stable as $$
    select count(*) from labels l where not exists (select from passages where seq_id = l.seq_id and model = p_model)
$$;

create function without_vectors(p_model text, p_after bigint, p_limit integer, p_bytes integer)
returns jsonb language sql stable as $$
    select wordings(array(
        select seq_id from labels l
        where seq_id > p_after and not exists (select from passages where seq_id = l.seq_id and model = p_model)
        order by seq_id limit p_limit
    ), p_bytes)
$$;

-- The lock waits for writers that still go by the old embedder. What they added is then marked as lacking.
create function switch_embedder(p_embedder jsonb) returns void language plpgsql as $$
begin
    lock table passages in share row exclusive mode;
    delete from state where name = 'next_embedder' and value = p_embedder;
    if not found then
        raise exception 'Another `reembed` has taken over. Let it finish.' using errcode = 'TB001';
    end if;
    update state set value = p_embedder where name = 'embedder';
    delete from unindexed u
    where lacks = 'vectors' and exists (select from passages where seq_id = u.seq_id and model = p_embedder ->> 'model');
    insert into unindexed (lacks, seq_id)
    select 'vectors', seq_id from labels l
    where not exists (select from passages where seq_id = l.seq_id and model = p_embedder ->> 'model')
    on conflict do nothing;
end $$;

-- Removes some vectors that nothing can be compared with: those of a model that is neither in use nor about to
-- be, and those of a model that now makes other dimensions. False once there are none.
create function forget_useless_vectors(p_model text, p_dimensions integer, p_limit integer)
returns boolean language plpgsql security definer set search_path from current as $$
declare
    in_use text[] := array_remove(array[current_model(), get_state('next_embedder') ->> 'model', p_model], null);
    useless text := case when dimensions_of(p_model) <> p_dimensions then p_model
        else (select model from passages where model <> all (in_use) limit 1) end;
begin
    if useless is not null then
        execute format('drop index if exists %I', vector_index_name(useless));
        with forgotten as (
            delete from passages where ctid = any (array(select ctid from passages where model = useless limit p_limit))
            returning seq_id
        )
        insert into unindexed (lacks, seq_id) select 'vectors', seq_id from forgotten where useless = current_model()
        on conflict do nothing;
    end if;
    return useless is not null;
end $$;
